import atexit
import os
import shutil
import tempfile

_home = os.environ["TRIONFI_HOME"] = tempfile.mkdtemp(prefix="trionfi-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import ALLOWED_HOSTS, DATABASES  # noqa: E402

ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]
SIGNUP = "open"
RATE_LIMIT_FACTOR = 10_000
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Each test client would otherwise list every asset.

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}  # A file, so that threads share it.
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_trionfi_{os.getpid()}"}
