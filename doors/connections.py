"""Each thread or fiber keeps its connection to the database, and this keeps that connection fit for use."""

import time
from contextvars import ContextVar
from typing import Any

import psycopg
from django.db import InterfaceError, InternalError, OperationalError, connections

TRUSTED_SECONDS = 1
BACKEND_PID = "SELECT pg_backend_pid()"

_last_used: ContextVar[float] = ContextVar("last_used")


def freshen() -> None:
    """Before a unit of work, tries a connection that has failed or lain idle, and drops it if dead."""
    database, now = connections["default"], time.monotonic()
    idle = now - _last_used.get(now)
    _last_used.set(now)
    if database.connection is not None and (database.errors_occurred or idle > TRUSTED_SECONDS):
        if database.is_usable():
            database.errors_occurred = False
        else:
            database.close()


def is_outage(error: Exception) -> bool:
    """psycopg raises an InternalError of its own when a session is ended just as it answers a COMMIT."""
    if isinstance(error, InternalError):
        return getattr(error.__cause__, "sqlstate", None) is None
    return isinstance(error, OperationalError | InterfaceError)


def is_pooled(session: psycopg.Connection[Any]) -> bool:
    """A pooler greets its client with a process id of its own making."""
    return session.execute(BACKEND_PID).fetchone() != (session.info.backend_pid,)
