"""Runs the few SQL statements on a move's path. Postgres plans each once for a connection.

They go through psycopg's libpq wrapper. A cursor takes several times the CPU of the statement itself.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from psycopg import generators, pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGresult

from doors.connections import current, is_pooled

Row = tuple[Any, ...]


def fetch_one(sql: str, parameters: Sequence[Any]) -> Row | None:
    rows = fetch_all(sql, parameters)
    return rows[0] if rows else None


def fetch_all(sql: str, parameters: Sequence[Any]) -> list[Row]:
    database = current()
    if database.vendor != "postgresql" or database.queries_logged or database.execute_wrappers:
        with database.cursor() as cursor:
            cursor.execute(sql, parameters)
            rows: list[Row] = cursor.fetchall()
            return rows
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    with database.wrap_database_errors:
        return _session(database).fetch_all(sql, parameters)


def _session(database: Any) -> "_Session":
    session = _sessions.get(database)
    if session is None or session.connection is not database.connection:
        session = _sessions[database] = _Session(database.connection)
    return session


class _Session:
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.connection = connection
        self._values = Transformer(connection)
        # A pooler hands each transaction to any session, where a prepared statement would be unknown.
        self._prepared: set[bytes] | None = None if is_pooled(connection) else set()

    def fetch_all(self, sql: str, parameters: Sequence[Any]) -> list[Row]:
        libpq = self.connection.pgconn
        name, text = _numbered(sql)
        formats = [PyFormat.BINARY if isinstance(value, bytes) else PyFormat.TEXT for value in parameters]
        values: Any = self._values.dump_sequence(parameters, formats)
        if not self.connection.autocommit and libpq.transaction_status == pq.TransactionStatus.IDLE:
            libpq.send_query(b"BEGIN")  # As psycopg would, before a transaction's first statement.
            self._result()
        if self._prepared is None:
            libpq.send_query_params(text, values, None, self._values.formats, pq.Format.BINARY)
        else:
            if name not in self._prepared:
                libpq.send_prepare(name, text)
                self._result()
                self._prepared.add(name)
            libpq.send_query_prepared(name, values, self._values.formats, pq.Format.BINARY)
        result = self._result()
        if not result.ntuples:
            return []
        self._values.set_pgresult(result)
        return self._values.load_rows(0, result.ntuples, tuple)

    def _result(self) -> PGresult:
        """A statement that fails at its commit gives its rows first, and then the error."""
        results: list[PGresult] = self.connection.wait(generators.execute(self.connection.pgconn))
        for result in results:
            if result.status == pq.ExecStatus.FATAL_ERROR:
                error = psycopg.errors.error_from_result(result)
                # An error with no SQLSTATE is libpq's own: the connection is lost.
                raise error if error.sqlstate else psycopg.OperationalError(str(error))
        return results[0]


_sessions: WeakKeyDictionary[object, _Session] = WeakKeyDictionary()


@cache
def _numbered(sql: str) -> tuple[bytes, bytes]:
    """The statement's name, and its text with $1, $2 and so on."""
    text = (sql % tuple(f"${n + 1}" for n in range(sql.count("%s")))).encode()
    return hashlib.sha256(text).hexdigest()[:16].encode(), text
