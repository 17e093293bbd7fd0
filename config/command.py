"""The `trionfi` command. Its subcommands are Django's management commands, ours among them."""

import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config import celery  # noqa: F401 - names the settings, and makes this the default Celery app


def main() -> None:
    try:
        execute_from_command_line(["trionfi", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"trionfi: {error}")
