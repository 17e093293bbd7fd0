from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config import backups
from config.migrating import migrate


class Command(BaseCommand):
    help = "Loads a backup into a new database, SQLite or Postgres, and migrates it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        rows = backups.restore(file)
        migrate()
        self.stdout.write(f"Restored {rows:,} rows.")
