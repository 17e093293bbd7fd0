"""Makes a database ready. Nodes that start together take turns to migrate."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

_LOCK = 0x7472696F6E6669  # "trionfi"


def make_fit() -> None:
    """Call it before anything is stored."""
    connection.ensure_connection()
    if connection.vendor == "postgresql":
        _refuse_unfit_postgres()
    else:
        _keep_sqlite_private()


def _refuse_unfit_postgres() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('server_encoding'), to_regclass('django_migrations') IS NOT NULL"
            " OR has_schema_privilege(current_schema(), 'CREATE')"
        )
        encoding, has_room = cursor.fetchone()
    if encoding != "UTF8":
        raise ImproperlyConfigured(f"DATABASE_URL names a database in {encoding}. It must be in UTF8.")
    if not has_room:
        raise ImproperlyConfigured("DATABASE_URL's user may not create tables. Make it the database's owner.")


def _keep_sqlite_private() -> None:
    """SQLite lets everyone read its files, and TRIONFI_HOME may be a folder that the operator made."""
    for suffix in ("", "-wal", "-shm"):
        file = Path(f"{connection.settings_dict['NAME']}{suffix}")
        with suppress(FileNotFoundError, PermissionError):  # Another user's file is theirs to look after.
            file.chmod(file.stat().st_mode & 0o770)


def migrate() -> None:
    make_fit()
    with _alone():
        call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "postgresql":
        # A transaction's lock, unlike a session's, holds through a pooler.
        with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as holder:
            holder.execute("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
            holder.execute("SELECT pg_advisory_xact_lock(%s)", (_LOCK,))
            yield
    else:
        with closing(sqlite3.connect(settings.HOME / "migrating.lock", timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
