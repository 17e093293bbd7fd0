"""Nodes that start together take turns to migrate."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection

_LOCK = 0x7472696F6E6669  # "trionfi"


def migrate() -> None:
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
