"""The `trionfi` command. Its subcommands are Django's management commands, ours among them."""

import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from config import celery  # noqa: F401 - names the settings, and makes this the default Celery app


def main() -> None:
    try:
        import_module("config.settings")  # Django would hold a wrong setting's error back.
        execute_from_command_line(["trionfi", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"trionfi: {error}")
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"trionfi: The database (DATABASE_URL) failed: {' '.join(str(error).split())}")
