"""The `trionfi` command. Its subcommands are Django's management commands, ours among them."""

import ast
import gc
import sys
from importlib import import_module
from pathlib import Path

_OF_DJANGOS = {"createsuperuser": "Makes an operator's account."}


def _summary(command: Path) -> str:
    """Its `help` is read from its source, since importing it would load the whole product."""
    (summary,) = (
        ast.literal_eval(node.value)
        for node in ast.walk(ast.parse(command.read_bytes()))
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "help"
    )
    return str(summary)


def _usage() -> str:
    """Django's own list buries these among forty, some of which empty the database."""
    ours = Path(__file__).parent.glob("management/commands/[!_]*.py")
    listed = {command.stem: _summary(command) for command in ours} | _OF_DJANGOS
    lines = (f"  {name:18}{summary}" for name, summary in sorted(listed.items()))
    more = "`trionfi COMMAND --help` gives its options, and `trionfi help --commands` lists Django's too."
    return "\n".join(["Usage: trionfi COMMAND", "", *lines, "", more])


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        from importlib.metadata import version

        print(f"trionfi {version('trionfi')}")
    elif sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(_usage())
    else:
        _run()


def _run() -> None:
    gc.set_threshold(50_000)  # Starting up makes a great many objects, and little garbage.
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    try:
        import_module("config.celery")  # It names the settings, and becomes the default Celery app.
        import_module("config.settings")  # Django would hold a wrong setting's error back.
        execute_from_command_line(["trionfi", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"trionfi: {error}")
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"trionfi: The database (DATABASE_URL) failed: {' '.join(str(error).split())}")
