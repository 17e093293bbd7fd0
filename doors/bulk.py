"""Adding rows by the thousand, at a fraction of the ORM's cost."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Model

_ROWS_AT_ONCE = 100
"""Django's cursor for SQLite keeps every row of one call in memory."""


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values are as the database takes them. Making a row must run no query."""
    into = f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            left = iter(rows)
            while batch := list(islice(left, _ROWS_AT_ONCE)):
                cursor.executemany(f"INSERT INTO {into} VALUES ({marks})", batch)
