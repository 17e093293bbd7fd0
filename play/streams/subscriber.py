"""What every stream does: it waits for the hub's updates, and reads the database when it is behind."""

import asyncio
import threading
from abc import abstractmethod
from collections.abc import AsyncGenerator, Sequence
from typing import Any
from weakref import WeakSet

from django.db import Error
from django.utils import timezone

from doors.operations import Call
from doors.problems import Missing, TooMany, Unavailable
from doors.rates import scaled
from doors.streams import Interrupted, Item, Stream
from play.streams.hub import Update, hub

STREAMS_PER_USER = 40
UPDATES_HELD = 32

_open: dict[str, WeakSet["Subscriber[Any]"]] = {}
_counting = threading.Lock()


class Subscriber(Stream[Item]):
    """A subclass calls `_count_in` once it has been authorised."""

    def __init__(self, call: Call) -> None:
        assert call.credential is not None
        self._user_id: str = call.credential.user.pk
        self._key, self._expires = call.credential.key, call.credential.expires
        self._updates: list[Update] = []
        self._behind = True
        self._woken: asyncio.Future[None] | None = None

    @abstractmethod
    def _join(self) -> None: ...

    @abstractmethod
    def _leave(self) -> None: ...

    @abstractmethod
    def _next(self, update: Update) -> Sequence[Item]: ...

    @abstractmethod
    async def _catch_up(self) -> Sequence[Item]:
        """Raises `Missing` to end the stream for good."""

    def take(self, update: Update | None) -> None:
        if update is None or len(self._updates) >= UPDATES_HELD:
            self._behind = True
        else:
            self._updates.append(update)
        self.wake()

    def wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    async def batches(self) -> AsyncGenerator[Sequence[Item], None]:
        self._join()
        try:
            while self._expires is None or timezone.now() < self._expires:
                if hub.closing:
                    raise Interrupted
                if self._behind:
                    yield await self._catch_up()
                elif self._updates:
                    if batch := self._next(self._updates.pop(0)):
                        yield batch
                else:
                    self._woken = asyncio.get_running_loop().create_future()
                    await self._woken
                    if not (self._updates or self._behind):
                        yield ()
        except Missing:
            return
        except (Unavailable, Error):
            raise Interrupted from None
        finally:
            self._leave()
            self._count_out()

    def _count_in(self) -> None:
        with _counting:
            followers = _open.setdefault(self._user_id, WeakSet())
            if len(followers) >= scaled(STREAMS_PER_USER):
                raise TooMany(
                    f"You have {len(followers)} streams open, which is the limit. Close one first.",
                    code="too_many_streams",
                    retry_after=5,
                )
            followers.add(self)

    def _count_out(self) -> None:
        with _counting:
            _open[self._user_id].discard(self)
            if not _open[self._user_id]:
                del _open[self._user_id]
