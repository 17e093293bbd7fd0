"""Stretching: Stretch Cards, Risk Cards, and Pushing Through."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from games.rules import piles, sheets, words
from games.rules.offers import CardPlay, Choices, GameMove, Offer, card_offer
from games.rules.play import SERVER, Play
from games.rules.resolution.payment import Payment, giving_up
from games.rules.resolution.record import Resolution, resolution, step
from games.rules.session.rounds import Round, tell_of_play
from games.rules.state import Frame, Table
from tarot.cards import Card

MOST_STRETCH_CARDS = 4
FAILED_STRETCH_POINTS = 5


class SetStretch(GameMove):
    """As the Gamemaster, say how far beyond the character this is."""

    type: Literal["set_stretch"] = "set_stretch"
    rule = "stretching"
    cards: Annotated[int, Field(ge=1, le=MOST_STRETCH_CARDS)]
    """How many Stretch Cards must be played, and as many Risk Cards turned."""
    deadly: bool = False
    """Propose that a failed Stretch kills. The player must agree."""


class PlayStretchCard(CardPlay):
    """Play a Stretch Card: a trump, or a suited card for each point of the Motivations that help."""

    type: Literal["play_stretch_card"] = "play_stretch_card"
    rule = "stretching"
    confirm_death: bool = False
    """With your first card, agree to the Gamemaster's proposal that a failed Stretch kills."""


class AcceptFailure(GameMove):
    """After a trump among the Risk Cards, fail, and pay the price."""

    type: Literal["accept_failure"] = "accept_failure"
    rule = "stretching"


class PushThrough(GameMove):
    """After a trump among the Risk Cards, go on and pay at the end. Over one further point kills."""

    type: Literal["push_through"] = "push_through"
    rule = "stretching"


class Stretch(Frame):
    rule = "stretching"
    seat: int
    size: int = 0
    played: int = 0
    suited: int = 0
    death_proposed: bool = False
    deadly: bool = False
    disaster: Card | None = None

    def waiting_on(self, table: Table) -> Sequence[int]:
        if not self.size:
            return (resolution(table).gamemaster,)
        return (self.seat,) if self.played < self.size or self.disaster else ()

    def prompt(self, table: Table) -> str:
        name = table.name(self.seat)
        if not self.size:
            return "The Gamemaster sets the number of Stretch Cards."
        if self.disaster:
            return f"{name}'s Stretch has failed. They accept that, or Push Through."
        return f"{name} plays Stretch Card {self.played + 1} of {self.size}."

    def cards(self) -> Iterable[Card]:
        return [self.disaster] if self.disaster else []

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        if not self.size:
            deadly = [False] if table.seats[self.seat].script_immunity else [False, True]
            choices: Choices = {"cards": list(range(1, MOST_STRETCH_CARDS + 1)), "deadly": deadly}
            yield Offer(SetStretch, "Set the Stretch", self._set, choices)
        elif self.disaster:
            price = "die" if self.deadly else f"take {FAILED_STRETCH_POINTS} points of Concessions"
            yield Offer(AcceptFailure, f"Fail, and {price}", self._accept_failure)
            yield Offer(PushThrough, "Push Through", self._push_through)
        else:
            agree = [False, True] if self.death_proposed and not self.played else [False]
            why = "A suited card needs a point of a Motivation that helps."
            cards, label = self._playable(table), "Play a Stretch Card"
            yield from card_offer(
                table, PlayStretchCard, label, self._play, cards, why=why, confirm_death=agree
            )
            yield giving_up("Refuse the Stretch, and fail")

    def proceed(self, play: Play) -> None:
        """The Risk Cards."""
        table = play.table
        risks = [piles.draw(play, table.tarot) for _ in range(self.size)]
        self.disaster = next((card for card in risks if card.is_trump), None)
        result = f"{words.the(self.disaster)} is a trump: the Stretch fails" if self.disaster else "no trump"
        play.announce("risk_drawn", f"Risk Cards: {words.cards(risks)}; {result}.", seat=SERVER, cards=risks)
        if self.disaster:
            risks.remove(self.disaster)
            play.push(Round(purpose="risk", to_play=table.clockwise(resolution(table).gamemaster)))
        else:
            play.pop()
        play.discard(*risks)

    def reopen_call(self, play: Play) -> None:
        if not self.played:
            self.size = 0

    def _playable(self, table: Table) -> list[Card]:
        """Nothing, if the Stretch could not be finished."""
        action = resolution(table)
        cards = piles.joined(action.own_piles(table, self.seat))
        trumps = [card for card in cards if card.is_trump]
        allowance = min(action.motivation_points.get(self.seat, 0) - self.suited, len(cards) - len(trumps))
        if len(trumps) + allowance < self.size - self.played:
            return []
        return trumps + [card for card in cards if card.suit and allowance]

    def _set(self, play: Play, move: SetStretch) -> None:
        self.size, self.death_proposed = move.cards, move.deadly
        deadly = " The Gamemaster proposes that failure kills." if move.deadly else ""
        play.announce("stretch_set", f"The Stretch takes {words.count(move.cards, 'card')}.{deadly}")

    def _play(self, play: Play, move: PlayStretchCard) -> None:
        piles.spend(play, move.card, *resolution(play.table).own_piles(play.table, self.seat))
        self.played += 1
        self.suited += not move.card.is_trump
        self.deadly |= move.confirm_death
        agreed = ", agreeing that failure kills" if move.confirm_death else ""
        tell_of_play(play, move, "stretch", f" as Stretch Card {self.played} of {self.size}{agreed}")

    def _accept_failure(self, play: Play, move: AcceptFailure) -> None:
        resolution(play.table).fail(play)
        play.announce("stretch_failed", f"{play.name} fails catastrophically.")
        if self.deadly:
            sheets.kill(play, self.seat, "a failed Stretch, as was agreed")
        play.push(Payment(seat=self.seat, points=FAILED_STRETCH_POINTS, reason="for the failed Stretch"))

    def _push_through(self, play: Play, move: PushThrough) -> None:
        play.mover.pushing, self.disaster = self.disaster, None
        play.mover.pushed_points = 0
        if self.deadly:
            resolution(play.table).doomed.append(self.seat)
        play.pop()
        play.announce("pushed_through", f"{play.name} Pushes Through: more than one further point will kill.")


@step
def stretch(action: Resolution, play: Play) -> None:
    if action.stakes_type == "stretch":
        play.push(*(Stretch(seat=seat) for seat in action.deciders))


@step
def pay_for_pushing(action: Resolution, play: Play) -> None:
    for seat in action.actors:
        holder = play.table.seats[seat]
        if holder.pushing and seat in action.doomed:
            sheets.kill(play, seat, "a failed Stretch, as was agreed")
        elif holder.pushing:
            play.discard(holder.pushing)
            holder.pushing, holder.pushed_points = None, 0
            play.push(Payment(seat=seat, points=FAILED_STRETCH_POINTS, reason="for Pushing Through"))
