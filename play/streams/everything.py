"""One stream for all of a user's games. It needs no cursor, since it opens with where each one stands."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Count, Max

from accounts.credentials import still_stands
from doors.operations import Call
from doors.problems import Missing
from play import storage
from play.inbox import is_awaited
from play.kinds import KINDS
from play.models import Reader
from play.outbox.watches import watch
from play.reading import LogEvent, between, tell
from play.streams.hub import EVENTS_AT_ONCE, Update, hub
from play.streams.subscriber import Subscriber

USERS_AT_ONCE = 500


@dataclass(slots=True)
class GameChange:
    """Where one of the caller's games stands."""

    id: str
    """The campaign's or the journal's."""
    kind: str
    """`campaign` or `journal`."""
    title: str
    version: int
    last_event: str
    """If you have not seen this event and it is not in `events`, fetch what follows the last that you saw."""
    your_move: bool
    prompt: str
    events: list[LogEvent]
    """Those since this stream's last message about the game, or none if there were over 200."""
    gone: bool = False
    """The caller has left it, or it was deleted."""


@dataclass(slots=True)
class _Game:
    told: GameChange
    seat: int | None
    roster: int

    @property
    def last_event(self) -> int:
        return int(self.told.last_event)


class Everything(Subscriber[GameChange]):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._games: dict[str, _Game] = {}
        self._memberships: tuple[int, str] = (0, "")
        self._count_in()

    def _join(self) -> None:
        self._loop = asyncio.get_running_loop()
        hub.unattached.add(self)

    def _leave(self) -> None:
        hub.unattached.discard(self)
        for log_id in self._games:
            hub.leave(log_id, self)

    def wake(self) -> None:
        """With no game, no roster would tell it that its token was revoked."""
        self._behind |= not self._games
        super().wake()

    def _next(self, update: Update) -> Sequence[GameChange]:
        position = update.position
        if (game := self._games.get(position.log_id)) is None:
            return ()
        if position.roster > game.roster or position.last_event - len(update.events) > game.last_event:
            self._behind = True
            return ()
        if position.version <= game.told.version:
            return ()
        kind = KINDS[game.told.kind]
        events = [
            tell(recorded, game.seat) for recorded in update.events if recorded.number > game.last_event
        ]
        game.told = replace(
            game.told,
            version=position.version,
            last_event=str(position.last_event),
            your_move=is_awaited(game.seat, storage.waiting_bits(kind, position.state)),
            prompt=kind.prompt(position.state),
        )
        return [replace(game.told, events=events)]

    async def _catch_up(self) -> Sequence[GameChange]:
        self._behind = False
        self._updates.clear()
        games, changes = await hub.read(self._read)
        for log_id in self._games.keys() - games.keys():
            hub.leave(log_id, self)
        joined = games.keys() - self._games.keys()
        for log_id in joined:
            hub.join(log_id, self, games[log_id].last_event, games[log_id].roster)
        self._games = games
        self._behind |= bool(joined)  # A move may have come between the reading and the joining.
        return changes

    def _read(self) -> tuple[dict[str, _Game], list[GameChange]]:
        if not still_stands(self._user_id, self._key):
            raise Missing("stream")
        readers = list(Reader.objects.filter(user=self._user_id).select_related("log").defer("log__snapshot"))
        self._memberships = (len(readers), max((reader.pk for reader in readers), default=""))
        titles: dict[str, str] = {}
        for name in {reader.log.kind for reader in readers}:
            titles |= KINDS[name].titles([reader.log_id for reader in readers if reader.log.kind == name])
        games = {reader.log_id: _standing(reader, titles.get(reader.log_id, "")) for reader in readers}
        changes = [
            replace(game.told, your_move=False, gone=True)
            for log_id, game in self._games.items()
            if log_id not in games
        ]
        for log_id, game in games.items():
            if (before := self._games.get(log_id)) is None:
                changes.append(game.told)
            elif before.told != game.told:
                changes.append(replace(game.told, events=_events_since(before.last_event, game)))
        return games, changes


def _standing(reader: Reader, title: str) -> _Game:
    log = reader.log
    awaited = is_awaited(reader.seat, log.waiting)
    told = GameChange(log.id, log.kind, title, log.version, str(log.last_event), awaited, log.prompt, [])
    return _Game(told, reader.seat, log.roster)


def _events_since(seen: int, game: _Game) -> list[LogEvent]:
    if game.last_event - seen > EVENTS_AT_ONCE:
        return []
    return [
        tell(recorded, game.seat)
        for recorded in between(game.told.id, seen, game.last_event + 1, EVENTS_AT_ONCE)
    ]


@watch
def look_for_new_games() -> None:
    """The hub knows only the logs that a stream already follows."""
    streams = [stream for stream in hub.unattached.copy() if isinstance(stream, Everything)]
    for start in range(0, len(streams), USERS_AT_ONCE):
        some = streams[start : start + USERS_AT_ONCE]
        readers = Reader.objects.filter(user__in={stream._user_id for stream in some})
        counted = readers.values("user").annotate(games=Count("pk"), newest=Max("pk"))
        memberships = {row["user"]: (row["games"], row["newest"]) for row in counted}
        for stream in some:
            if stream._memberships != memberships.get(stream._user_id, (0, "")):
                stream._loop.call_soon_threadsafe(stream.take, None)
