"""One reader's stream of one log: every event once and in order, for as long as they may read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic, TypeVar

from accounts.credentials import still_stands
from doors.operations import Call
from doors.problems import Malformed, Missing
from play.kinds import Kind
from play.models import Entry, Reader
from play.reading import LogEvent, event_number, tell
from play.streams.hub import Update, hub, update_of
from play.streams.subscriber import Subscriber

View = TypeVar("View")

_event_fields = attrgetter(*LogEvent.__slots__)


@dataclass(slots=True)
class StreamedEvent(LogEvent, Generic[View]):
    view: View | None = None
    """With `views`, the reader's new view comes on the latest event. Otherwise it is left out."""


class Follower(Subscriber[Any]):
    def __init__(
        self,
        kind: Kind[Any],
        log_id: str,
        call: Call,
        after: str | None,
        after_version: int | None,
        views: bool,
    ) -> None:
        """Runs in the request's thread. With no place to start from, it starts from now."""
        super().__init__(call)
        self._kind, self._log_id, self._views = kind, log_id, views
        reader = self._reader()
        self._seat, self._roster = reader.seat, reader.log.roster
        self._cursor = _start(reader, call.last_event_id or after, after_version)
        if (call.last_event_id, after, after_version) == (None, None, None):
            self.starts_after = str(self._cursor)
        self._count_in()

    def _join(self) -> None:
        hub.join(self._log_id, self, self._cursor, self._roster)

    def _leave(self) -> None:
        hub.leave(self._log_id, self)

    def _next(self, update: Update) -> Sequence[LogEvent]:
        position = update.position
        if position.roster > self._roster or position.last_event - len(update.events) > self._cursor:
            self._behind = True
            return ()
        return self._tell(update)

    async def _catch_up(self) -> Sequence[LogEvent]:
        self._behind = False
        self._updates.clear()
        update = await hub.read(self._read)
        batch = self._tell(update)
        self._behind |= self._cursor < update.position.last_event
        return batch

    def _read(self) -> Update:
        reader = self._reader()
        if not still_stands(self._user_id, self._key):
            raise Missing(self._kind.name)
        self._seat, self._roster = reader.seat, reader.log.roster
        return update_of(reader.log, self._cursor)

    def _reader(self) -> Reader:
        readers = Reader.objects.filter(log=self._log_id, log__kind=self._kind.name, user=self._user_id)
        if reader := readers.select_related("log").first():
            return reader
        raise Missing(self._kind.name)

    def _tell(self, update: Update) -> Sequence[LogEvent]:
        batch = [tell(recorded, self._seat) for recorded in update.events if recorded.number > self._cursor]
        if batch:
            position, self._cursor = update.position, update.events[-1].number
            if self._views and self._cursor == position.last_event:
                told = _event_fields(batch[-1])
                batch[-1] = StreamedEvent(*told, view=position.view(self._kind, self._seat))  # type: ignore[misc]
        return batch


def _start(reader: Reader, after: str | None, after_version: int | None) -> int:
    if after is not None:
        number = event_number(after)
        if number > reader.log.last_event:
            raise Malformed(
                "There is no event with that id yet. Fetch the events again.", code="unknown_event"
            )
        return number
    if after_version is not None:
        seen = Entry.objects.filter(log=reader.log_id, version__lte=after_version).order_by("-number")
        return seen.values_list("number", flat=True).first() or 0
    return reader.log.last_event
