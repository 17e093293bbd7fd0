"""With nothing set, the server is safe: no debug, a generated secret, loopback hosts only."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from platformdirs import user_data_dir

from config import environment as env

django_stubs_ext.monkeypatch()  # So that annotations such as ModelAdmin[Campaign] run.

HOME = Path(env.text("TRIONFI_HOME", user_data_dir("trionfi"))).expanduser().resolve()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

SIGNUP = env.choice("TRIONFI_SIGNUP", "invite", "open")
RATE_LIMIT_FACTOR = env.positive("TRIONFI_RATE_LIMIT_FACTOR", 1)
REQUEST_THREADS = int(env.positive("TRIONFI_THREADS", 6))
PUBLIC_URL = env.text("TRIONFI_URL").rstrip("/")

DEBUG = False
SECRET_KEY = env.text("TRIONFI_SECRET_KEY") or env.kept_secret(HOME / "secret-key")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *filter(None, [urlsplit(PUBLIC_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")

INSTALLED_APPS = [
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "drf_spectacular_sidecar",
    "graphene_django_graphiql_static",
    "doors",
    "accounts",
    "play",
    "play.rulebook",
    "play.console",
    "characters",
    "games",
    "config",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "config.urls"
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # doors.server holds bodies to their limit before Django sees them.

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Assets are served from where they were installed: nothing to collect.


def _database(url: str) -> dict[str, Any]:
    if url:
        database = dict(dj_database_url.parse(url))
    else:
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "trionfi.sqlite3"}
    options: dict[str, object]
    if database["ENGINE"] == "django.db.backends.sqlite3":
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": pragmas}
    else:
        # A pooler hands each transaction to any session, where a prepared statement would be unknown.
        options = {"prepare_threshold": None if DIRECT_DATABASE_URL else 0, "connect_timeout": 5}
    given: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": options | given, "CONN_MAX_AGE": None, "DISABLE_SERVER_SIDE_CURSORS": True}


DIRECT_DATABASE_URL = env.text("TRIONFI_DIRECT_DATABASE_URL")
DATABASES = {"default": _database(env.text("DATABASE_URL"))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATE = "accounts.credentials.authenticate"
AUTHENTICATION_BACKENDS = ["accounts.passwords.LimitedBackend"]
PASSWORD_HASHERS = ["accounts.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/console/login/"
LOGIN_REDIRECT_URL = "/console/"

CELERY_BROKER_URL = env.text("CELERY_BROKER_URL", "memory://localhost")
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.05} if CELERY_BROKER_URL == "memory://localhost" else {"socket_connect_timeout": 3}
)
CELERY_TASK_DEFAULT_QUEUE = env.text("TRIONFI_QUEUE", "trionfi")
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # A message is only a job's id, and the outbox sends a lost one again.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
