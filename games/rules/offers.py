"""Legality, defined once: a move is legal if it is on offer, with every field among the offer's choices."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import Field

from doors.shapes import Prose
from doors.wire import constant
from games.rules import words
from games.rules.play import Play
from games.rules.rulesets import Section
from games.rules.state import MOST_PLAYERS, Frame, Table
from play.rules.moves import Choice, Group, LegalMove, Move
from tarot.cards import Card

BLANK = "…"
"""What an example holds where a player would write."""

SeatNumber = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]
Choices = Mapping[str, Sequence[Choice]]
Hints = Mapping[str, Mapping[str, str]]


class GameMove(Move):
    """Every subclass with a `type` of its own is a move of the API, the console and the reference."""

    rule: ClassVar[Section]
    group: ClassVar[Group] = "play"

    def limit_met(self, table: Table, seat: int) -> str | None:
        """For a refusal: the count that keeps this move off the offers, if one does. It must be public."""
        return None


class CardPlay(GameMove):
    card: Card
    interpretation: Prose
    """What the card's meaning brings to the story."""
    reversed: bool = False
    """Read a trump upside down."""


@dataclass(slots=True)
class Offer:
    move: type[GameMove]
    label: str
    make: Callable[[Play, Any], None]
    choices: Choices = field(default_factory=dict)
    """A field with no choices must be left out."""
    example: Mapping[str, object] = field(default_factory=dict)
    """Where the example differs from the first choice, or `BLANK`, in each required field."""
    hints: Callable[[], Hints] | None = None
    why: str = ""
    """What narrows the choices, for a refusal."""
    yields: bool = False
    """It is the way to do nothing: what the table does for a seat that it stops waiting for."""
    lasting: bool = False
    """It serves every table, hints and all, so it is worth encoding only once."""
    _shown: LegalMove | None = field(default=None, init=False, repr=False, compare=False)

    def sample(self) -> GameMove:
        choices = self.choices
        fields = {name: choices[name][0] if choices.get(name) else BLANK for name in _required(self.move)}
        return self.move(**{**fields, **self.example}) if self.example else _example(self.move, **fields)

    def shown(self) -> LegalMove:
        """Most offers recur from move to move, and are built and encoded only once."""
        if self._shown is None:
            if self.lasting:
                self._shown = constant(self._built())
            elif self.example or self.hints:
                self._shown = self._built()
            else:
                fields = [(name, *allowed) for name, allowed in self.choices.items()] if self.choices else ()
                self._shown = _recurring(self.move, self.label, *fields)
        return self._shown

    def _built(self) -> LegalMove:
        example = self.sample()
        leave_out = [name for name, allowed in self.choices.items() if not allowed]
        choices = (
            {n: allowed for n, allowed in self.choices.items() if allowed} if leave_out else self.choices
        )
        return LegalMove(
            type=example.type,
            group=self.move.group,
            label=self.label,
            choices=choices,
            example=example,
            leave_out=leave_out,
            hints=self.hints() if self.hints else {},
        )

    def check(self, play: Play, move: GameMove) -> None:
        for name, allowed in self.choices.items():
            given = getattr(move, name)
            for value in given if isinstance(given, tuple) else () if given is None else (given,):
                if value not in allowed:
                    instead = (
                        f"Choose {words.listed(map(str, allowed), 'or')}." if allowed else "Leave it out."
                    )
                    detail = " ".join(filter(None, (f"{name} cannot be {value} now.", self.why, instead)))
                    raise play.refuse("not_a_choice", detail, self.move.rule, name)


@cache
def _required(move: type[GameMove]) -> tuple[str, ...]:
    return tuple(name for name, declared in move.model_fields.items() if declared.is_required())


@lru_cache(maxsize=1024)
def _example(move: type[GameMove], /, **fields: Choice) -> GameMove:
    return move.model_validate(fields)


@lru_cache(maxsize=1024)
def _recurring(move: type[GameMove], label: str, *fields: tuple[Any, ...]) -> LegalMove:
    """Each of `fields` is a name, followed by its choices."""
    choices = {name: allowed for name, *allowed in fields}
    return constant(Offer(move, label, lambda play, move: None, choices)._built())


def distinct(cards: Iterable[Card]) -> list[Card]:
    return list(dict.fromkeys(cards))


def card_offer(
    table: Table,
    move: type[GameMove],
    label: str,
    make: Callable[[Play, Any], None],
    cards: Iterable[Card],
    note: Callable[[Card], str] | None = None,
    why: str = "",
    **choices: Sequence[Choice],
) -> list[Offer]:
    """An offer to choose a `card`, with each one's meaning and `note` beside it. With no card, no offer."""
    allowed = distinct(cards)

    def hints() -> Hints:
        senses = words.senses(table)
        return {"card": {card: f"{note(card)} {senses[card]}" if note else senses[card] for card in allowed}}

    return [Offer(move, label, make, {"card": allowed, **choices}, hints=hints, why=why)] if allowed else []


def seat_hints(table: Table, name: str, seats: Sequence[int]) -> Callable[[], Hints]:
    return lambda: {name: {str(seat): table.name(seat) for seat in seats}}


Source = Callable[[Table, int], Iterable[Offer]]
Declared = TypeVar("Declared", bound=Source)

_SIDE_OFFERS: dict[type[Frame], list[Source]] = defaultdict(list)


def during(*frames: type[Frame]) -> Callable[[Declared], Declared]:
    """Declares moves that the table does not wait for, open while one of `frames` is innermost.

    `during(Frame)` is at any time.
    """

    def declare(source: Declared) -> Declared:
        for frame in frames:
            _SIDE_OFFERS[frame].append(source)
        side_offers.cache_clear()
        return source

    return declare


@cache
def side_offers(frame: type[Frame]) -> list[Source]:
    """In an order that does not depend on the order of imports."""
    return [
        source
        for kind in frame.__mro__
        for source in sorted(_SIDE_OFFERS.get(kind, ()), key=lambda source: source.__module__)
    ]
