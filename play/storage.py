"""The SQL of a move: one statement to read, and one conditional write."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any, Generic

from doors import wire
from doors.connections import current
from doors.prepared import fetch_one
from doors.problems import Missing
from doors.writing import writing
from play.kinds import Kind, State
from play.rules.events import Event

_LOAD = "SELECT version, last_event, roster, format, snapshot, NULL FROM play_log WHERE id = %s AND kind = %s"
_LOAD_AS_READER = """
    SELECT version, last_event, roster, format, snapshot, seat
    FROM play_log JOIN play_reader ON log_id = play_log.id
    WHERE play_log.id = %s AND kind = %s AND user_id = %s
"""
_LOCK = "UPDATE play_log SET version = version WHERE id = %s RETURNING id"
_UPDATE = """
    UPDATE play_log
    SET version = version + 1, last_event = %s, format = %s, snapshot = %s,
        waiting = %s, prompt = %s, updated = %s
    WHERE id = %s AND version = %s AND roster = %s {unchanged}
    RETURNING id, version, updated
"""
_INSERT = """
    INSERT INTO play_entry
    (log_id, version, at, number, type, channel, seat, text, words, cards, facts, secret, "character")
"""
_UNCHANGED = "AND last_event = %s AND snapshot = %s"
_STORE_IN_POSTGRES = f"""
    WITH moved AS ({_UPDATE}), added AS ({_INSERT}
        SELECT id, version, updated, (e->>0)::int, e->>1, e->>2, (e->>3)::int, e->>4, e->>5, e->6, e->7,
            NULLIF(e->8, 'null'), e->7->>'character'
        FROM moved, jsonb_array_elements(%s::jsonb) e)
    SELECT version FROM moved
"""
_ADD_IN_SQLITE = f"""{_INSERT}
    SELECT %s, %s, %s, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
        json_extract(value, '$[3]'), json_extract(value, '$[4]'), json_extract(value, '$[5]'),
        json_extract(value, '$[6]'), json_extract(value, '$[7]'), json_extract(value, '$[8]'),
        json_extract(value, '$[7].character')
    FROM json_each(%s)
"""


@dataclass(slots=True)
class Position(Generic[State]):
    """A log as it stood at one version, and the seat of whoever asked."""

    log_id: str
    version: int
    last_event: int
    roster: int
    state: State
    seat: int | None
    packed: bytes = b""
    """The snapshot, if this process wrote it."""
    is_from_memory: bool = False
    """It was not read from the database, and may be out of date."""
    _views: dict[int | None, Any] = field(default_factory=dict, repr=False, compare=False)
    _common: wire.Common | None = field(default=None, repr=False, compare=False)

    def view(self, kind: Kind[State], seat: int | None) -> Any:
        """Made once for each seat, since a move's reply and its streams all want one."""
        if seat not in self._views:
            if kind.private and seat is not None:
                self._common = self._common or wire.Common(self.view(kind, None))
                self._views[seat] = wire.Variant(self._common, kind.private(self.state, seat))
            else:
                self._views[seat] = kind.view(self.state, seat, self.version)
        return self._views[seat]


def load(kind: Kind[State], log_id: str, user_id: str | None) -> Position[State]:
    """Fetches and authorises in one. With no user, the server itself is asking."""
    if user_id is None:
        row = fetch_one(_LOAD, (log_id, kind.name))
    else:
        row = fetch_one(_LOAD_AS_READER, (log_id, kind.name, user_id))
    if row is None:
        raise Missing(kind.name)
    version, last_event, roster, format, snapshot, seat = row
    return Position(log_id, version, last_event, roster, kind.unpack(format, snapshot), seat)


def lock(log_id: str) -> None:
    fetch_one(_LOCK, (log_id,))


def waiting_bits(kind: Kind[State], state: State) -> int:
    return sum(1 << seat for seat in set(kind.waiting_on(state)))


@cache
def _on_condition(sql: str, is_from_memory: bool) -> str:
    return sql.replace("{unchanged}", _UNCHANGED if is_from_memory else "")


def store(
    kind: Kind[State], before: Position[State], after: Position[State], events: Sequence[Event], at: datetime
) -> bool:
    """False, with nothing written, if the log has moved or its readers have changed since `before`."""
    rows = wire.encode(
        [
            (number, e.type, e.channel, e.seat, e.text, e.words, e.cards, e.facts, e.secret)
            for number, e in enumerate(events, before.last_event + 1)
        ]
    ).decode()
    database = current()
    stamp = database.ops.adapt_datetimefield_value(at)
    update: tuple[Any, ...] = (
        *(after.last_event, kind.format, after.packed),
        *(waiting_bits(kind, after.state), kind.prompt(after.state), stamp),
        *(before.log_id, before.version, before.roster),
        *((before.last_event, before.packed) if before.is_from_memory else ()),
    )
    if database.vendor == "postgresql":
        return (
            fetch_one(_on_condition(_STORE_IN_POSTGRES, before.is_from_memory), (*update, rows)) is not None
        )
    with writing(savepoint=False):
        if fetch_one(_on_condition(_UPDATE, before.is_from_memory), update) is None:
            return False
        fetch_one(_ADD_IN_SQLITE, (before.log_id, before.version + 1, stamp, rows))
        return True
