"""Marking: a trump makes something in the world one player's to play, for the whole campaign."""

from collections.abc import Iterator
from typing import Literal

from doors.shapes import Line
from games.rules import piles
from games.rules.offers import CardPlay, GameMove, Offer, card_offer, during
from games.rules.play import Play
from games.rules.session.rounds import tell_of_play
from games.rules.state import Mark, Table
from games.rules.turns.change import unused
from games.rules.turns.record import TurnRecord

MOST_MARKS = 20
"""For each player."""


class MarkObject(CardPlay):
    """Spend a trump from your hand to mark something as yours. From then on, you play it as Gamemaster."""

    type: Literal["mark_object"] = "mark_object"
    rule = "marking"
    object: Line

    def limit_met(self, table: Table, seat: int) -> str | None:
        if sum(mark.seat == seat for mark in table.marks) >= MOST_MARKS:
            return f"You have {MOST_MARKS} marks, which is the limit. Give one up with `release_mark`."
        return None


class ReleaseMark(GameMove):
    """Give up something that you marked."""

    type: Literal["release_mark"] = "release_mark"
    rule = "marking"
    object: Line


@during(TurnRecord)
def marking(table: Table, seat: int) -> Iterator[Offer]:
    if "marking" not in table.rules.extras:
        return
    own = [mark.object for mark in table.marks if mark.seat == seat]
    trumps = [card for card in table.seats[seat].hand if card.is_trump and len(own) < MOST_MARKS]
    for offer in card_offer(table, MarkObject, "Mark something as yours", _mark, trumps):
        offer.example = {"object": unused(*(mark.object for mark in table.marks))}
        yield offer
    if own:
        yield Offer(ReleaseMark, "Give up a mark", _release, {"object": own})


def _mark(play: Play, move: MarkObject) -> None:
    for mark in play.table.marks:
        if mark.object.casefold() == move.object.casefold():
            detail = f"{play.table.name(mark.seat)} has marked {mark.object}. Mark something else."
            raise play.refuse("already_marked", detail, "marking", "object")
    piles.spend(play, move.card, play.mover.hand)
    play.table.marks.append(Mark(move.object, play.seat, move.card))
    tell_of_play(play, move, "mark", f" to mark {move.object}", object=move.object)


def _release(play: Play, move: ReleaseMark) -> None:
    play.table.marks = [mark for mark in play.table.marks if mark.object != move.object]
    play.announce("mark_released", f"{play.name} gives up the mark on {move.object}.", object=move.object)
