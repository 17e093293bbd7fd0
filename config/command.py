"""The `trionfi` command. Its subcommands are Django's management commands, ours among them."""

import sys
from importlib import import_module
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError

from config import celery  # noqa: F401 - names the settings, and makes this the default Celery app

_OF_DJANGOS = ("createsuperuser",)


def _usage() -> str:
    """Django's own list buries these among forty, some of which empty the database."""
    django.setup()
    listed = {name: app for name, app in get_commands().items() if app == "config" or name in _OF_DJANGOS}
    lines = (f"  {name:18}{load_command_class(app, name).help}" for name, app in sorted(listed.items()))
    more = "`trionfi COMMAND --help` gives its options, and `trionfi help` lists Django's commands too."
    return "\n".join(["Usage: trionfi COMMAND", "", *lines, "", more])


def main() -> None:
    try:
        import_module("config.settings")  # Django would hold a wrong setting's error back.
        if sys.argv[1:] in (["--version"], ["version"]):
            print(f"trionfi {version('trionfi')}")
        elif sys.argv[1:] in ([], ["--help"], ["-h"]):
            print(_usage())
        else:
            execute_from_command_line(["trionfi", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"trionfi: {error}")
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"trionfi: The database (DATABASE_URL) failed: {' '.join(str(error).split())}")
