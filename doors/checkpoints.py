"""Copies SQLite's write-ahead log into its file, in place of SQLite's own checkpoints.

Those run beside other connections' commits. Before SQLite 3.51.3, a commit that restarts the log just then
can be lost (https://sqlite.org/wal.html#walresetbug). Here the write lock is held, so nothing commits.
"""

from contextlib import closing
from pathlib import Path

from django.db import connection

from doors.writing import writing


def checkpoint() -> None:
    if connection.vendor == "sqlite" and _is_overgrown():
        # A connection cannot make a checkpoint inside its own transaction.
        with writing(), closing(connection.copy()) as other, other.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _is_overgrown() -> bool:
    """The first commit after a whole checkpoint cuts the log back to its limit."""
    with connection.cursor() as cursor:
        (limit,) = cursor.execute("PRAGMA journal_size_limit").fetchone()
        _, _, file = cursor.execute("PRAGMA database_list").fetchone()
    return bool(Path(f"{file}-wal").stat().st_size > limit)
