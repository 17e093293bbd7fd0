"""A conflict in Quick Resolution: the aggressor plays the Challenge Card down, and the opponent up."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from games.rules import piles, words
from games.rules.offers import GameMove, Offer, card_offer
from games.rules.play import Play
from games.rules.resolution.challenges import Rank
from games.rules.resolution.payment import Payment
from games.rules.resolution.record import Resolution, resolution, step
from games.rules.session.rounds import Pass, PlayCard, tell_of_play
from games.rules.state import Frame, Table
from tarot.cards import KING, Card, Suit


class SetContest(GameMove):
    """As the Gamemaster of a conflict, set the first Challenge Card and the suits that count in full."""

    type: Literal["set_contest"] = "set_contest"
    rule = "joint-actions"
    primary_suits: Annotated[tuple[Suit, ...], Field(min_length=1, max_length=len(Suit))]
    rank: Rank
    suit: Suit | None = None
    """The aggressor must open in this suit, or pass."""


class Contest(Frame):
    rule = "joint-actions"
    primary: list[Suit] = []
    rank: int = 0
    opening_suit: Suit | None = None
    goes: int = 0
    passes: int = 0
    is_settled: bool = False

    def waiting_on(self, table: Table) -> Sequence[int]:
        action = resolution(table)
        if not self.primary:
            return (action.gamemaster,)
        return (action.parties[self.goes % 2],) if self.passes < 2 else ()

    def proceed(self, play: Play) -> None:
        action = resolution(play.table)
        if self.is_settled:
            action.end(play, "success", action.actor)
        else:
            self.is_settled = True
            play.push(
                Payment(seat=action.actor, points=max(self.rank, 0), reason="to prevail", optional=True)
            )

    def prompt(self, table: Table) -> str:
        if not self.primary:
            return "The Gamemaster sets the Primary Suits and the first Challenge Card."
        name, way = table.name(self.waiting_on(table)[0]), "raise" if self.goes % 2 else "lower"
        return f"The Challenge Card stands at {self.rank}. {name} plays to {way} it, or passes."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        if not self.primary:
            choices: dict[str, Any] = {
                "primary_suits": [*Suit],
                "rank": [*range(1, KING + 1)],
                "suit": [*Suit],
            }
            example = {"primary_suits": [Suit.SWORDS], "rank": 7}
            yield Offer(SetContest, "Set the contest", self._set, choices, example)
            return
        suits = [self.opening_suit] if self.opening_suit and not self.goes else list(Suit)
        cards = [
            card for card in piles.joined(resolution(table).own_piles(table, seat)) if card.suit in suits
        ]
        yield Offer(Pass, "Pass", self._pass, yields=True)
        yield from card_offer(
            table,
            PlayCard,
            "Raise the Challenge Card" if self.goes % 2 else "Lower the Challenge Card",
            self._play,
            cards,
            lambda card: f"Counts {self._value(table, seat, card)}.",
            why=f"Play {words.listed((suit.label for suit in suits), 'or')}.",
        )

    def reopen_call(self, play: Play) -> None:
        if not self.goes:
            self.primary = []

    def _value(self, table: Table, seat: int, card: Card) -> int:
        rank = resolution(table).rank(table, seat, card)
        return rank if card.suit in self.primary else rank // 2

    def _set(self, play: Play, move: SetContest) -> None:
        self.primary, self.rank, self.opening_suit = (
            [*dict.fromkeys(move.primary_suits)],
            move.rank,
            move.suit,
        )
        opening = f", to be opened in {move.suit.label}" if move.suit else ""
        suits = words.listed(suit.label for suit in self.primary)
        play.announce("contest_set", f"The Challenge Card is {move.rank}{opening}. Primary: {suits}.")

    def _play(self, play: Play, move: PlayCard) -> None:
        piles.spend(play, move.card, *resolution(play.table).own_piles(play.table, play.seat))
        value, old = self._value(play.table, play.seat, move.card), self.rank
        self.rank += value if self.goes % 2 else -value
        working = f": {old} {'+' if self.goes % 2 else '−'} {value} leaves the Challenge Card at {self.rank}"
        tell_of_play(play, move, "contest", working, value=value, rank=self.rank)
        self.goes, self.passes = self.goes + 1, 0
        resolution(play.table).last_to_play = play.seat

    def _pass(self, play: Play, move: Pass) -> None:
        self.goes, self.passes = self.goes + 1, self.passes + 1
        play.announce("passed", f"{play.name} passes.")


@step
def contest(action: Resolution, play: Play) -> None:
    play.push(Contest())
