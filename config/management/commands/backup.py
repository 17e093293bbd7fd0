from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connections

from config import backups


class Command(BaseCommand):
    help = "Writes everything that is stored to a new file. Play may go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists. Name a new file.")
        try:
            rows = backups.write(connections["default"], file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {rows:,} rows to {file}. It holds every hand and journal: keep it private.")
