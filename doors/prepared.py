"""Runs the few SQL statements on a move's path. Postgres plans each once for a connection."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import connections


def fetch_one(sql: str, parameters: Sequence[Any]) -> tuple[Any, ...] | None:
    database = connections["default"]
    if database.vendor == "postgresql":
        database.ensure_connection()
        wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
        with database.wrap_database_errors:
            # Django's own cursors bind parameters in the client, which rules out preparing.
            cursor = wrap(psycopg.Cursor(database.connection))  # type: ignore[arg-type]
    else:
        cursor = database.cursor()
    with cursor:
        cursor.execute(sql, parameters)
        row: tuple[Any, ...] | None = cursor.cursor.fetchone()
        return row
