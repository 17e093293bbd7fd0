"""Transactions on a move's path."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from doors.connections import current

PATIENCE_SECONDS = 5

_sqlite_writer = threading.Lock()


@contextmanager
def writing(*, savepoint: bool = True) -> Iterator[None]:
    """`transaction.atomic`, but on SQLite this process's writers queue here.

    SQLite has no queue: a writer that finds it busy sleeps for up to 100 ms, and others may pass it.
    """
    database = current()
    must_queue = database.vendor == "sqlite" and not database.in_atomic_block
    has_turn = must_queue and _sqlite_writer.acquire(timeout=PATIENCE_SECONDS)
    try:
        with transaction.atomic(savepoint=savepoint):
            yield
    finally:
        if has_turn:
            _sqlite_writer.release()
