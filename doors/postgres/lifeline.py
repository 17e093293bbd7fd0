"""Ends the wait for a database that has gone silent, and the database's wait for a process that has.

libpq has no timeout for a reply, and TCP's keepalives are answered by any proxy or frozen server between. A
slow statement looks the same as silence, so one connection in each process asks what is never slow to answer.
"""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from django.db import connections

from doors.connections import is_pooled

logger = logging.getLogger(__name__)

ASK_SECONDS = 1
PATIENCE_SECONDS = 5

# A process that vanishes leaves its transaction open. Its locks would stop a game for hours, and whoever
# waited for them would use up the other nodes' threads. deploy/pgbouncer.ini repeats these.
TIMEOUTS = "SET idle_in_transaction_session_timeout = '30s'; SET lock_timeout = '5s'"

_started, _silent = threading.Event(), threading.Event()
_tied: dict[psycopg.Connection[Any], socket.socket] = {}
_lock = threading.Lock()


def start() -> None:
    """For servers and workers. A command such as a restore waits as long as it takes."""
    if connections["default"].vendor == "postgresql":
        _started.set()
        threading.Thread(target=_keep_asking, name="lifeline", daemon=True).start()


def refuse_if_silent() -> None:
    """Or each request in the queue would wait out a timeout of its own, one after another."""
    if _silent.is_set():
        raise psycopg.errors.ConnectionTimeout("The database is silent.")


def tie(session: psycopg.Connection[Any]) -> psycopg.Connection[Any]:
    if _started.is_set():
        with _lock:
            _tied[session] = _twin(session)
        session.autocommit = True
        if not is_pooled(session):  # A pooler's sessions are shared, so it sets them itself.
            session.execute(TIMEOUTS)
    return session


@contextmanager
def deadline(session: psycopg.BaseConnection[Any]) -> Iterator[None]:
    """Breaks the connection if the block lasts too long. To cancel a statement would take a reply too."""
    with _twin(session) as twin:
        timer = threading.Timer(PATIENCE_SECONDS, _hang_up, [twin])
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _keep_asking() -> None:
    details = connections["default"].get_connection_params()
    while True:
        asked = time.monotonic()
        with suppress(psycopg.Error, OSError), psycopg.connect(autocommit=True, **details) as session:
            while True:
                asked = time.monotonic()
                with deadline(session):
                    session.execute("SELECT 1")
                _silent.clear()
                _untie_the_closed()
                time.sleep(ASK_SECONDS)
        if time.monotonic() - asked >= PATIENCE_SECONDS:  # A refusal is prompt, and keeps nobody waiting.
            logger.warning("The database has been silent for %d seconds", PATIENCE_SECONDS)
            _silent.set()
            with _lock:
                for twin in _tied.values():
                    _hang_up(twin)
        _untie_the_closed()
        time.sleep(ASK_SECONDS)


def _untie_the_closed() -> None:
    with _lock:
        for session in [session for session in _tied if session.closed]:
            _tied.pop(session).close()


def _twin(session: psycopg.BaseConnection[Any]) -> socket.socket:
    """The connection's own descriptor may be closed, and given to another file, at any moment."""
    return socket.socket(fileno=os.dup(session.fileno()))


def _hang_up(twin: socket.socket) -> None:
    with suppress(OSError):
        twin.shutdown(socket.SHUT_RDWR)
