"""The database's settings, from its address."""

import sqlite3
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

_KEPT_OPEN = {"CONN_MAX_AGE": None, "DISABLE_SERVER_SIDE_CURSORS": True}

# A server that has vanished from the network is given up on within 15 seconds, by commands too.
_PATIENCE = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}

# doors/checkpoints.py stands in for the automatic checkpoints, once the log is over its limit.
_PRAGMAS = """
    PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;
    PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit=4000000
"""


def sqlite(path: Path | str) -> dict[str, Any]:
    """A commit waits for the disk, on macOS too. IMMEDIATE makes writers queue instead of failing."""
    if sqlite3.sqlite_version_info < (3, 35):  # The first with RETURNING.
        raise ImproperlyConfigured(
            "This Python's SQLite is older than 3.35. Upgrade it, or set DATABASE_URL."
        )
    options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": _PRAGMAS}
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options, **_KEPT_OPEN}


def at(url: str) -> dict[str, Any]:
    try:
        given: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL cannot be read. It looks like postgres://user:password@host:5432/name, with any "
            "special characters in the password percent-encoded."
        ) from None
    if given["ENGINE"] == "django.db.backends.sqlite3":
        if given["NAME"] == ":memory:":
            raise ImproperlyConfigured("DATABASE_URL names no file. It looks like sqlite:////path/to/file.")
        return sqlite(given["NAME"])
    if not given["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL names no database. End it with /name.")
    options = _PATIENCE | given.get("OPTIONS", {})
    return given | _KEPT_OPEN | {"ENGINE": "doors.postgres", "OPTIONS": options}
