"""Rows by the thousand: added at a fraction of the ORM's cost, and read without holding them all."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, Q, QuerySet

Row = TypeVar("Row")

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


def read(rows: QuerySet[Any, Row], *key: str, at_once: int = _ROWS_AT_ONCE) -> Iterator[Row]:
    """In the order of `key`, which is unique and among the rows' fields.

    `QuerySet.iterator` would fetch them all from Postgres, since server-side cursors are off for PgBouncer.
    """
    rows, rest = rows.order_by(*key), Q()
    while True:
        batch = list(rows.filter(rest)[:at_once])
        yield from batch
        if len(batch) < at_once:
            return
        rest = _after(batch[-1] if isinstance(batch[-1], dict) else vars(batch[-1]), *key)


def _after(last: dict[str, Any], first: str, *others: str) -> Q:
    later = Q((f"{first}__gt", last[first]))
    return Q((f"{first}__gte", last[first])) & (later | _after(last, *others)) if others else later
