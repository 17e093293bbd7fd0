from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection, connections

from config import backups, databases
from config.migrating import migrate


class Command(BaseCommand):
    help = "Copies the SQLite database in TRIONFI_HOME to the new Postgres database at DATABASE_URL."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the new Postgres database.")
        if not settings.SQLITE_FILE.exists():
            raise CommandError(f"There is no {settings.SQLITE_FILE}. Check TRIONFI_HOME.")
        # This lock cannot be had while a server has the file open, and keeps one out until the copy is made.
        alone = {"timeout": 1, "init_command": "PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"}
        connections.settings["old"] = connection.settings_dict | databases.sqlite(settings.SQLITE_FILE)
        connections.settings["old"]["OPTIONS"] = alone
        try:
            connections["old"].ensure_connection()
        except OperationalError as error:
            raise CommandError(
                f"Stop the server first, or its next moves would be left behind: {error}."
            ) from None
        with TemporaryDirectory(dir=settings.HOME) as folder:
            backups.write(connections["old"], Path(folder, "backup"))
            rows = backups.restore(Path(folder, "backup"))
        migrate()
        self.stdout.write(f"Copied {rows:,} rows. From now on, start the server with this DATABASE_URL.")
