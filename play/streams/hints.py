"""Tells other processes which logs have moved, through Postgres's NOTIFY. Without it they poll often instead.

Hints go after the commit, and in batches. Inside a move's transaction, NOTIFY would take a lock that makes
all commits wait for the disk one at a time.
"""

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import psycopg
from django.conf import settings
from django.db import Error, connection

from doors.connections import BACKEND_PID
from doors.postgres import lifeline
from doors.prepared import fetch_one

logger = logging.getLogger(__name__)

CHANNEL = "trionfi"
IDS_IN_A_HINT = 100  # A payload holds under 8,000 bytes.
CHECK_SECONDS = 5

_process = secrets.token_hex(4)
_listening = threading.Event()


@cache
def on_postgres() -> bool:
    return connection.vendor == "postgresql"


def poll_seconds() -> float:
    return 3 if _listening.is_set() else 0.25


def send(log_ids: Sequence[str]) -> None:
    if on_postgres():
        with suppress(Error):  # The hint is lost, and the other processes' polls make up for it.
            for start in range(0, len(log_ids), IDS_IN_A_HINT):
                payload = " ".join((_process, *log_ids[start : start + IDS_IN_A_HINT]))
                fetch_one("SELECT 1 FROM pg_notify(%s, %s)", (CHANNEL, payload))


def _connection_details() -> dict[str, Any]:
    """LISTEN needs a session of its own, which a pooler in transaction mode does not give."""
    if settings.DIRECT_DATABASE_URL:
        return {"conninfo": settings.DIRECT_DATABASE_URL, "prepare_threshold": None, "connect_timeout": 5}
    given = connection.get_connection_params()
    return {key: value for key, value in given.items() if key not in ("cursor_factory", "context")}


async def listen(take: Callable[[Sequence[str]], None], look_again: Callable[[], None]) -> None:
    while on_postgres():
        try:
            async with await psycopg.AsyncConnection.connect(
                autocommit=True, **_connection_details()
            ) as session:
                with lifeline.deadline(session):
                    if await (await session.execute(BACKEND_PID)).fetchone() != (session.info.backend_pid,):
                        return  # This is a pooler.
                    await session.execute(f"LISTEN {CHANNEL}")
                _listening.set()
                look_again()
                await _hear(session, take)
        except (psycopg.Error, OSError) as error:
            logger.warning("Streams lost their connection to the database: %s", type(error).__name__)
        _listening.clear()
        await asyncio.sleep(1)


async def _hear(session: psycopg.AsyncConnection[Any], take: Callable[[Sequence[str]], None]) -> None:
    while True:
        async for notice in session.notifies(timeout=CHECK_SECONDS):
            sender, *log_ids = notice.payload.split(" ")
            if sender != _process:
                take(log_ids)
        with lifeline.deadline(session):  # A dead connection is as quiet as a server where nobody plays.
            await session.execute(f"LISTEN {CHANNEL}")
