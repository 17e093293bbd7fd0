"""A round of cards from the kitty that nobody wins: a Headline, a Background Trick, a Risk Card's trump."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from games.rules import piles, words
from games.rules.offers import CardPlay, GameMove, Offer, card_offer
from games.rules.play import Play
from games.rules.state import Frame, Table
from tarot.cards import Card


class PlayCard(CardPlay):
    """When it is your play, play a card and say what it means.

    An acting character plays from bonus cards and the hand. Everyone else plays from the kitty and their
    Reserve Hand.
    """

    type: Literal["play_card"] = "play_card"
    rule = "cards"


class PlayFromShoe(GameMove):
    """Where the rule set allows it, turn up the top card of the shoe as your play, and then interpret it."""

    type: Literal["play_from_shoe"] = "play_from_shoe"
    rule = "tricks"


class Pass(GameMove):
    """Play no card this time, where you need not."""

    type: Literal["pass"] = "pass"
    rule = "tricks"


class Played(Struct, array_like=True):
    seat: int
    card: Card
    reversed: bool = False
    value: int | None = None
    """What it counts, where cards are counted."""
    for_opposition: bool = False


def turn_up(play: Play) -> Card:
    card = piles.draw(play, play.table.tarot)
    play.announce("card_turned", f"{play.name} turns up {words.the(card)} from the shoe.", cards=[card])
    return card


def tell_of_play(play: Play, move: CardPlay, to: str, note: str = "", **facts: int | str) -> None:
    text = f"{play.name} plays {words.the(move.card, move.reversed)}{note}."
    is_reversed = move.reversed and move.card.is_trump
    event = play.announce("card_played", text, words=move.interpretation, cards=[move.card])
    event.facts = {"to": to, "reversed": is_reversed, **facts}


Purpose = Literal["headline", "background", "risk"]
_SUBJECTS = {"headline": "the Headline", "background": "the Background Trick", "risk": "the failed Stretch"}


class Round(Frame):
    rule = "cards"
    purpose: Purpose
    to_play: list[int]
    plays: list[Played] = []
    turned: list[Card] = []

    def waiting_on(self, table: Table) -> Sequence[int]:
        return self.to_play[:1]

    def prompt(self, table: Table) -> str:
        name = table.name(self.to_play[0])
        if self._opens_headline:
            return f"{name} starts a Headline: news of the wider world, told with a card from the kitty."
        return f"{name} adds to {_SUBJECTS[self.purpose]} with a card from the kitty."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        label = "Start a Headline" if self._opens_headline else f"Add to {_SUBJECTS[self.purpose]}"
        yield from card_offer(table, PlayCard, label, self._play, piles.joined(self._piles(table, seat)))
        if self.purpose == "background" and table.rules.may_play_from_shoe and not self.turned:
            yield Offer(
                PlayFromShoe, "Play the top of the shoe", lambda play, _: self.turned.append(turn_up(play))
            )

    def cards(self) -> Iterable[Card]:
        return [played.card for played in self.plays] + self.turned

    @property
    def _opens_headline(self) -> bool:
        return self.purpose == "headline" and not self.plays

    def _piles(self, table: Table, seat: int) -> Sequence[list[Card]]:
        return [self.turned] if self.turned else piles.open_piles(table, seat)

    def _play(self, play: Play, move: PlayCard) -> None:
        note = " as a Headline" if self._opens_headline else f" to {_SUBJECTS[self.purpose]}"
        tell_of_play(play, move, self.purpose, note, place=len(self.plays))
        piles.take(play, move.card, *self._piles(play.table, play.seat))
        self.plays.append(Played(self.to_play.pop(0), move.card, move.reversed))
