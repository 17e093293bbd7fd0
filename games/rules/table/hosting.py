"""The moves that get a table going again: the host's, and the group's when the host is away."""

from collections.abc import Iterator
from typing import Literal

from games.rules.legality import waiting_on
from games.rules.offers import GameMove, Offer, SeatNumber, during, seat_hints
from games.rules.play import SERVER, Play
from games.rules.resolution.record import Resolution
from games.rules.session.closing import close_session
from games.rules.state import Frame, Table
from games.rules.table import absence
from games.rules.turns.record import TurnRecord
from games.rules.turns.votes import Poll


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


class AskToSkipHost(GameMove):
    """When the table waits for an absent host, ask the others to skip them. More than half must agree."""

    type: Literal["ask_to_skip_host"] = "ask_to_skip_host"
    rule = "table"
    group = "table"


class SkippingHost(Poll):
    def carry(self, play: Play) -> None:
        host = play.table.host
        play.announce("seat_skipped", f"The group skips {play.table.name(host)}.", seat=SERVER, skipped=host)
        absence.skip(play, host)


def _ask_to_skip_host(play: Play, move: AskToSkipHost) -> None:
    table = play.table
    voters = [seat for seat in table.order if seat != table.host and table.seats[seat].is_persons]
    question = f"Should {table.name(table.host)} be skipped?"
    play.announce("skip_proposed", f"{play.name} asks: {question}").channel = "talk"
    play.push(SkippingHost(asker=play.seat, question=question, voters=voters, ayes=[play.seat]))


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
_SKIP_HOST = Offer(AskToSkipHost, "Ask to skip the absent host", _ask_to_skip_host)
_ABANDON = Offer(AbandonSession, "End the imported session where it stands", _abandon)


@during(Frame)
def hosting(table: Table, seat: int) -> Iterator[Offer]:
    if not table.order:
        return
    if seat != table.host:
        if table.host in waiting_on(table) and seat in table.order and not isinstance(table.top, Poll):
            yield _SKIP_HOST
        return
    if absent := [other for other in waiting_on(table) if other != seat]:
        hints = seat_hints(table, "seat", absent)
        why = "The table is not waiting for that seat."
        yield Offer(SkipSeat, "Skip an absent player", _skip, {"seat": absent}, hints=hints, why=why)
    if table.find(Resolution):
        yield _CANCEL
    if table.imported_session:
        yield _ABANDON
