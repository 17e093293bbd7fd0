"""The host's moves: those that get a table going again."""

from collections.abc import Iterator
from typing import Literal

from games.rules.legality import waiting_on
from games.rules.offers import GameMove, Offer, SeatNumber, during, seat_hints
from games.rules.play import Play
from games.rules.resolution.record import Resolution
from games.rules.session.closing import close_session
from games.rules.state import Frame, Table
from games.rules.table import absence
from games.rules.turns.record import TurnRecord


class SkipSeat(GameMove):
    """As the host, stop waiting for an absent player. The server does the least that the rules allow."""

    type: Literal["skip_seat"] = "skip_seat"
    rule = "table"
    group = "table"
    seat: SeatNumber


class CancelResolution(GameMove):
    """As the host, call off a Resolution. Cards that were played, and Concessions, stay spent."""

    type: Literal["cancel_resolution"] = "cancel_resolution"
    rule = "table"
    group = "table"


class AbandonSession(GameMove):
    """As the host, end a session that came from an archive, wherever it stands."""

    type: Literal["abandon_session"] = "abandon_session"
    rule = "table"
    group = "table"


def _skip(play: Play, move: SkipSeat) -> None:
    play.announce("seat_skipped", f"The host skips {play.table.name(move.seat)}.", skipped=move.seat)
    absence.skip(play, move.seat)


def _return_bonus_cards(play: Play) -> None:
    for seat in play.table.seats:
        play.discard(*seat.bonus, *([seat.pushing] if seat.pushing else []))
        seat.bonus, seat.pushing, seat.pushed_points = [], None, 0


def _cancel(play: Play, move: CancelResolution) -> None:
    table = play.table
    while table.find(Resolution):
        play.pop()
    _return_bonus_cards(play)
    if turn := table.find(TurnRecord):
        turn.confronted = False
    play.announce("resolution_cancelled", "The host calls off the Resolution.").channel = "story"


def _abandon(play: Play, move: AbandonSession) -> None:
    _return_bonus_cards(play)
    close_session(play)


_CANCEL = Offer(CancelResolution, "Call off the Resolution", _cancel)
_ABANDON = Offer(AbandonSession, "End the imported session where it stands", _abandon)


@during(Frame)
def hosting(table: Table, seat: int) -> Iterator[Offer]:
    if seat != table.host or not table.order:
        return
    if absent := [other for other in waiting_on(table) if other != seat]:
        hints = seat_hints(table, "seat", absent)
        why = "The table is not waiting for that seat."
        yield Offer(SkipSeat, "Skip an absent player", _skip, {"seat": absent}, hints=hints, why=why)
    if table.find(Resolution):
        yield _CANCEL
    if table.imported_session:
        yield _ABANDON
