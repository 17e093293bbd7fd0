"""One move in the making: the table that it changes, and the events that tell of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from doors.problems import FieldError, Refusal
from games.rules.rulesets import Section
from games.rules.state import Frame, Seat, Table
from play.rules.events import Event, Fact, Secret
from tarot.cards import Card

SERVER = -1


@dataclass(slots=True)
class Play:
    """`table` is the move's own copy, so a refusal at any point changes nothing."""

    table: Table
    seat: int
    rng: Random
    events: list[Event] = field(default_factory=list)

    @property
    def mover(self) -> Seat:
        return self.table.seats[self.seat]

    @property
    def name(self) -> str:
        return self.table.name(self.seat)

    def announce(
        self,
        type: str,
        text: str,
        *,
        seat: int | None = None,
        words: str = "",
        cards: Sequence[Card] = (),
        **facts: Fact,
    ) -> Event:
        """Tells everyone. It is the mover's doing unless `seat` says otherwise; with words, it is story."""
        whose = self.seat if seat is None else seat
        event = Event(
            type=type,
            channel="story" if words else "play",
            seat=None if whose == SERVER else whose,
            text=text,
            secret=None,
            words=words,
            cards=tuple(cards),
            facts=facts,
        )
        self.events.append(event)
        return event

    def confide(self, type: str, text: str, secret: Secret, cards: Sequence[Card] = ()) -> None:
        """Everyone reads `text` and `cards`, but for the one seat that reads `secret`."""
        self.announce(type, text, seat=secret.seat, cards=cards).secret = secret

    def refuse(self, code: str, detail: str, section: Section, field: str = "") -> Refusal:
        errors = [FieldError(field, detail)] if field else []
        return Refusal(code, detail, rule=self.table.rules.page(section), errors=errors)

    def push(self, *frames: Frame) -> None:
        """They are played in the order given."""
        self.table.stack += reversed(frames)

    def pop(self) -> None:
        """Ends the innermost frame, and discards the cards that lay with it."""
        self.discard(*self.table.stack.pop().cards())

    def unwind_to(self, frame: Frame) -> None:
        while self.table.top is not frame:
            self.pop()

    def discard(self, *cards: Card) -> None:
        for card in cards:
            (self.table.shadow if card.is_shadow else self.table.tarot).discards.append(card)
