"""One hub in each web process passes moves to the streams that follow them.

A move made in this process comes whole. Of any other the hub gets a hint, and reads the log once for all its
followers. Hints may be lost, so it also polls.
"""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from django.db import Error

from doors.connections import freshen
from doors.fibers import for_brief_work
from doors.prepared import fetch_one
from play.kinds import KINDS
from play.models import Log
from play.reading import Recorded, between
from play.storage import Position
from play.streams import hints

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 15
GATHER_SECONDS = 0.01
EVENTS_AT_ONCE = 200
LOGS_AT_ONCE = 500
FEW_LOGS = 20

_IF_CHANGED = """
    SELECT id, kind, version, last_event, roster, format,
        CASE WHEN last_event <> %s OR roster <> %s THEN snapshot END
    FROM play_log WHERE id = %s
"""

Found = TypeVar("Found")


@dataclass(slots=True)
class Update:
    position: Position[Any]
    events: Sequence[Recorded]
    """The latest events. A follower that finds a gap before them reads the log."""


class _Stored(NamedTuple):
    id: str
    kind: str
    version: int
    last_event: int
    roster: int
    format: int
    snapshot: Any


class Listener(Protocol):
    def take(self, update: Update | None) -> None:
        """None means that the log must be read again."""

    def wake(self) -> None: ...


@dataclass(slots=True)
class _Channel:
    last_event: int
    roster: int
    listeners: set[Listener] = field(default_factory=set)


class Hub:
    def __init__(self) -> None:
        self.closing = False
        self.unattached: set[Listener] = set()
        """Listeners that may follow no log for a time, and still need their heartbeats."""
        self._loop: asyncio.AbstractEventLoop | None = None
        self._channels: dict[str, _Channel] = {}
        self._hinted: set[str] = set()
        self._has_hints = asyncio.Event()
        self._unsent: set[str] = set()
        self._has_unsent = asyncio.Event()

    def publish(self, update: Update) -> None:
        """From any thread, after the commit."""
        self._tell([update.position.log_id], partial(self._deliver, update))

    def hint(self, log_ids: Sequence[str]) -> None:
        """From any thread, after the commit."""
        self._tell(log_ids, partial(self._take_hints, log_ids))

    def join(self, log_id: str, listener: Listener, last_event: int, roster: int) -> None:
        self._channels.setdefault(log_id, _Channel(last_event, roster)).listeners.add(listener)

    def leave(self, log_id: str, listener: Listener) -> None:
        listeners = self._channels[log_id].listeners
        listeners.discard(listener)
        if not listeners:
            del self._channels[log_id]

    def close(self) -> None:
        """Ends every stream, so that the server can stop and its clients resume elsewhere."""
        self.closing = True
        self._wake_all()

    async def read(self, query: Callable[[], Found]) -> Found:
        return await self._readers.run(_freshly, query)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._readers, self._thread = for_brief_work(2, "streams"), threading.get_ident()
        self._loop = asyncio.get_running_loop()
        works = (
            self._follow_hints(),
            self._send_hints(),
            self._tick(),
            hints.listen(self._take_hints, self._poll),
        )
        tasks = [asyncio.create_task(work) for work in works]
        try:
            yield
        finally:
            self._loop = None
            for task in tasks:
                task.cancel()

    def _tell(self, log_ids: Sequence[str], here: Callable[[], None]) -> None:
        if self._loop is None:  # A worker or a command, which has no streams.
            hints.send(log_ids)
        elif threading.get_ident() != self._thread:
            self._loop.call_soon_threadsafe(self._tell, log_ids, here)
        else:
            here()
            if hints.on_postgres():
                self._unsent.update(log_ids)
                self._has_unsent.set()

    async def _send_hints(self) -> None:
        sender = for_brief_work(1, "hints")
        while await self._has_unsent.wait():
            log_ids, self._unsent = list(self._unsent), set()
            self._has_unsent.clear()
            await sender.run(_freshly, partial(hints.send, log_ids))
            await asyncio.sleep(GATHER_SECONDS)

    def _deliver(self, update: Update) -> None:
        position = update.position
        if channel := self._channels.get(position.log_id):
            channel.last_event = max(channel.last_event, position.last_event)
            channel.roster = max(channel.roster, position.roster)
            for listener in channel.listeners:
                listener.take(update)

    def _take_hints(self, log_ids: Iterable[str]) -> None:
        self._hinted.update(log_id for log_id in log_ids if log_id in self._channels)
        if self._hinted:
            self._has_hints.set()

    def _poll(self) -> None:
        self._take_hints(self._channels)

    def _wake_all(self) -> None:
        for listener in self.unattached:
            listener.wake()
        for channel in self._channels.values():
            for listener in channel.listeners:
                listener.wake()

    async def _tick(self) -> None:
        last_beat = time.monotonic()
        while True:
            await asyncio.sleep(hints.poll_seconds())
            self._poll()
            if time.monotonic() - last_beat >= HEARTBEAT_SECONDS:
                last_beat = time.monotonic()
                self._wake_all()

    async def _follow_hints(self) -> None:
        while await self._has_hints.wait():
            batch = [self._hinted.pop() for _ in range(min(LOGS_AT_ONCE, len(self._hinted)))]
            if not self._hinted:
                self._has_hints.clear()
            try:
                await self._refresh(batch)
            except Error as error:
                logger.warning("Streams could not read the database: %s", type(error).__name__)
            except Exception:
                logger.exception("Streams could not be refreshed")

    async def _refresh(self, log_ids: Sequence[str]) -> None:
        known = {
            log_id: (channel.last_event, channel.roster)
            for log_id in log_ids
            if (channel := self._channels.get(log_id))
        }
        for log_id, update in (await self.read(lambda: _changes(known))).items():
            if update:
                self._deliver(update)
            elif channel := self._channels.get(log_id):
                for listener in channel.listeners:
                    listener.take(None)


def _freshly(query: Callable[[], Found]) -> Found:
    freshen()
    return query()


def _changes(known: Mapping[str, tuple[int, int]]) -> dict[str, Update | None]:
    """The logs that have changed from what is known. One that is gone, or cannot be opened, has None."""
    if len(known) > FEW_LOGS:  # A poll, in which most will be as they were.
        current = Log.objects.filter(pk__in=known).values_list("pk", "last_event", "roster")
        unchanged = {
            log_id for log_id, last_event, roster in current if known[log_id] == (last_event, roster)
        }
        known = {log_id: mark for log_id, mark in known.items() if log_id not in unchanged}
    changes: dict[str, Update | None] = {}
    for log_id, mark in known.items():
        row = fetch_one(_IF_CHANGED, (*mark, log_id))
        log = _Stored(*row) if row else None
        if log is None or log.format > KINDS[log.kind].format:
            changes[log_id] = None
        elif log.snapshot is not None:
            changes[log_id] = update_of(log, max(mark[0], log.last_event - EVENTS_AT_ONCE))
    return changes


def update_of(log: Log | _Stored, after: int) -> Update:
    state = KINDS[log.kind].unpack(log.format, log.snapshot)
    position = Position(log.id, log.version, log.last_event, log.roster, state, None)
    return Update(position, between(log.id, after, log.last_event + 1, EVENTS_AT_ONCE))


hub = Hub()
