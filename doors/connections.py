"""Each thread or fiber keeps its connection to the database, and this keeps that connection fit for use."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import psycopg
from django.db import InterfaceError, InternalError, OperationalError, connections
from greenlet import getcurrent

TRUSTED_SECONDS = 1
BACKEND_PID = "SELECT pg_backend_pid()"

_last_used: ContextVar[float] = ContextVar("last_used")


def adopt(own: Any) -> None:
    """Gives a fiber its connection. Django keeps it in a context variable, and so apart for each greenlet."""
    connections["default"] = getcurrent().database = own  # type: ignore[attr-defined]


def current() -> Any:
    """`connections["default"]`, which a move needs many times, and a fiber finds ten times as fast."""
    return getattr(getcurrent(), "database", None) or connections["default"]


def after_commit(act: Callable[[], object]) -> None:
    """`transaction.on_commit`, without its check of the connection."""
    database = current()
    if database.in_atomic_block:
        database.on_commit(act)
    else:
        act()


def freshen() -> None:
    """Before a unit of work, tries a connection that has failed or lain idle, and drops it if dead."""
    database, now = current(), time.monotonic()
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
