"""Concessions. One payment is split into one or two of them, and more than six points kills."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from characters.rules.sheet import Concession
from doors.shapes import Line, Shape
from games.rules import piles, sheets, words
from games.rules.offers import BLANK, GameMove, Offer
from games.rules.play import Play
from games.rules.resolution.record import resolution
from games.rules.state import Frame, Seat, Table
from tarot.cards import Card

GREATEST_CONCESSION = 3
MOST_AT_ONCE = 6
SPARED_WHILE_PUSHING = 1


class TakenConcession(Shape):
    name: Line
    """What goes wrong for the character."""
    points: Annotated[int, Field(ge=1, le=GREATEST_CONCESSION)]
    term: Literal["short", "long"]
    """A short-term one costs a card for each point. A long-term one goes on the sheet."""


class TakeConcessions(GameMove):
    """Pay what you owe with one or two setbacks, whose points add up to it exactly."""

    type: Literal["take_concessions"] = "take_concessions"
    rule = "concessions"
    concessions: Annotated[tuple[TakenConcession, ...], Field(min_length=1, max_length=2)]
    cards: Annotated[tuple[Card, ...], Field(max_length=MOST_AT_ONCE)] = ()
    """The cards to discard for short-term points. Choose none to lose bonus cards, then your lowest."""


class GiveUp(GameMove):
    """Let the action fail, where the rules give you that choice."""

    type: Literal["give_up"] = "give_up"
    rule = "resolution"


class AcceptDeath(GameMove):
    """Pay what you owe with your character's life, and do not fail."""

    type: Literal["accept_death"] = "accept_death"
    rule = "concessions"
    confirm_death: Literal[True]


def is_fatal(seat: Seat, points: int) -> bool:
    return points > MOST_AT_ONCE or (
        seat.pushing is not None and seat.pushed_points + points > SPARED_WHILE_PUSHING
    )


def giving_up(label: str = "Give up, and fail", yields: bool = True) -> Offer:
    return Offer(GiveUp, label, _give_up, yields=yields)


def _give_up(play: Play, move: GiveUp) -> None:
    play.announce("gave_up", f"{play.name} lets the action fail.")
    resolution(play.table).fail(play)


def shared(actors: Sequence[int], payer: int, points: int, reason: str, optional: bool) -> list["Payment"]:
    """In a cooperative action the others take half, rounded up."""
    half = -(-points // 2)
    others = [Payment(seat=s, points=half, reason=reason, optional=optional) for s in actors if s != payer]
    return [Payment(seat=payer, points=points, reason=reason, optional=optional), *others]


class Payment(Frame):
    rule = "concessions"
    seat: int
    points: int
    reason: str
    optional: bool = False
    """The player may fail instead."""

    def waiting_on(self, table: Table) -> Sequence[int]:
        payer = table.seats[self.seat]
        if payer.dead or not self.points:
            return ()
        spared = payer.script_immunity and self.points <= MOST_AT_ONCE
        return (self.seat,) if self.optional or spared or not is_fatal(payer, self.points) else ()

    def proceed(self, play: Play) -> None:
        payer = play.table.seats[self.seat]
        if payer.dead or not self.points:
            play.pop()
        elif payer.script_immunity:
            text = f"Script immunity stops {payer.character_name}'s {self.points} points at {MOST_AT_ONCE}."
            play.announce("payment_capped", text, seat=self.seat)
            self.points = MOST_AT_ONCE
        else:
            self._die(play)

    def prompt(self, table: Table) -> str:
        return (
            f"{table.name(self.seat)} owes {words.count(self.points, 'point')} of Concessions {self.reason}."
        )

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        payer = table.seats[seat]
        deadly = self.optional and is_fatal(payer, self.points)
        if not deadly:
            first = min(self.points, GREATEST_CONCESSION)
            split = [{"name": BLANK, "points": n, "term": "short"} for n in (first, self.points - first) if n]
            label = f"Take {words.count(self.points, 'point')} of Concessions"
            choices = {"cards": payer.bonus + payer.hand}
            yield Offer(TakeConcessions, label, self._pay, choices, {"concessions": split})
        if self.optional:
            # An absent partner must not throw away what the player of the card has paid for.
            action = resolution(table)
            yield giving_up(yields=action.joint != "cooperative" or seat == action.last_to_play)
        if deadly and not payer.script_immunity:
            label = f"Pay with {payer.character_name}'s life"
            yield Offer(AcceptDeath, label, lambda play, _: self._die(play), {"confirm_death": [True]})

    def _die(self, play: Play) -> None:
        play.pop()
        pushing = self.points <= MOST_AT_ONCE
        cause = "more while Pushing Through" if pushing else f"at once, where {MOST_AT_ONCE} is the most"
        sheets.kill(play, self.seat, f"{words.count(self.points, 'point')} of Concessions {cause}")

    def _pay(self, play: Play, move: TakeConcessions) -> None:
        if (offered := sum(concession.points for concession in move.concessions)) != self.points:
            detail = f"These add up to {offered}. Make them add up to the {self.points} that you owe."
            raise play.refuse("wrong_total", detail, "concessions", "concessions")
        play.pop()
        if play.mover.pushing:
            play.mover.pushed_points += self.points
        for concession in move.concessions:
            _take(play, concession)
        _lose_cards(play, sum(c.points for c in move.concessions if c.term == "short"), move.cards)


def _take(play: Play, concession: TakenConcession) -> None:
    text = (
        f"{play.name} takes a {concession.term}-term Concession of {words.count(concession.points, 'point')}."
    )
    if concession.term == "short":
        play.announce("concession_taken", text, words=concession.name)
        return
    sheet = play.mover.sheet
    taken = [*sheet.concessions, Concession(name=concession.name, points=concession.points)]
    sheets.write(
        play,
        play.seat,
        sheets.revised(play, sheet, concessions=taken),
        "concession_taken",
        text,
        concession.name,
    )
    resolution(play.table).took_long_term = True


def _lose_cards(play: Play, owed: int, chosen: Sequence[Card]) -> None:
    """Each card that the player lacks becomes a penalty card."""
    payer = play.mover
    least_missed = payer.bonus + sorted(payer.hand, key=lambda card: (card.is_trump, card.rank))
    due = min(owed, len(least_missed))
    cards = chosen or least_missed[:due]
    if len(cards) != due:
        detail = f"The short-term points cost {words.count(due, 'card')}, and you chose {len(cards)}."
        raise play.refuse("wrong_number_of_cards", detail, "concessions", "cards")
    for card in cards:
        piles.spend(play, card, payer.bonus, payer.hand)
    if cards:
        play.announce("cards_paid", f"{play.name} discards {words.cards(cards)}.", cards=cards)
    piles.give_penalties(play, play.seat, owed - due)
