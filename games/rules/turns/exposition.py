"""Free Exposition: cards from the kitty on a set topic, for as long as the group likes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from doors.shapes import Prose
from games.rules import piles
from games.rules.offers import GameMove, Offer, card_offer, during
from games.rules.play import SERVER, Play
from games.rules.session.rounds import Pass, PlayCard, Played, tell_of_play
from games.rules.state import Frame, Phase, Table
from games.rules.turns.record import TurnRecord
from tarot.cards import Card


class CallExposition(GameMove):
    """As the Acting Player or Gamemaster, have everyone fill in a topic with cards from the kitty."""

    type: Literal["call_exposition"] = "call_exposition"
    rule = "exposition"
    topic: Prose
    """What you want to find out, and any bounds on it."""


class EndExposition(GameMove):
    """End the Free Exposition that you called, once everyone has had a say. It also ends when all pass."""

    type: Literal["end_exposition"] = "end_exposition"
    rule = "exposition"


class Exposition(Frame):
    rule = "exposition"
    topic: str
    order: list[int]
    goes: int = 0
    passes: int = 0
    """In a row."""
    plays: list[Played] = []
    """This round's. Earlier ones are discarded."""

    def phase(self) -> Phase:
        return "exposition"

    def waiting_on(self, table: Table) -> Sequence[int]:
        return () if self.passes == len(self.order) else (self.order[self.goes % len(self.order)],)

    def proceed(self, play: Play) -> None:
        play.announce("exposition_ended", "The Free Exposition ends.", seat=SERVER)
        play.pop()

    def prompt(self, table: Table) -> str:
        return f"{table.name(self.waiting_on(table)[0])} adds to the Free Exposition, or passes."

    def cards(self) -> Iterable[Card]:
        return [played.card for played in self.plays]

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        if self.goes and seat == self.order[0]:
            yield Offer(
                EndExposition, "End the Free Exposition", lambda play, _: self.proceed(play), yields=True
            )
        cards = piles.joined(piles.open_piles(table, seat))
        yield from card_offer(table, PlayCard, "Add to the Free Exposition", self._play, cards)
        yield Offer(Pass, "Pass", self._pass, yields=True)

    def _go(self, play: Play) -> None:
        if self.goes % len(self.order) == 0:
            play.discard(*self.cards())
            self.plays = []
        self.goes += 1

    def _play(self, play: Play, move: PlayCard) -> None:
        self._go(play)
        self.passes = 0
        tell_of_play(play, move, "exposition", " in Free Exposition")
        piles.take(play, move.card, *piles.open_piles(play.table, play.seat))
        self.plays.append(Played(play.seat, move.card, move.reversed))

    def _pass(self, play: Play, move: Pass) -> None:
        self._go(play)
        self.passes += 1
        play.announce("passed", f"{play.name} passes.")


@during(TurnRecord)
def calling(table: Table, seat: int) -> Iterator[Offer]:
    turn = table.innermost(TurnRecord)
    if seat in (turn.actor, turn.gamemaster(table)):
        yield Offer(CallExposition, "Call for Free Exposition", _call)


def _call(play: Play, move: CallExposition) -> None:
    play.table.innermost(TurnRecord).mark_played()
    play.announce("exposition_called", "Free Exposition is called for.", words=move.topic)
    play.push(Exposition(topic=move.topic, order=play.table.clockwise(play.seat)))
