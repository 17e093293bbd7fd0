"""What a rule set's creation rules are made of."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from characters.rules.sheet import Motivation, Sheet
from characters.rules.starting import PointPools, StartingNumbers
from tarot.cards import Suit

Objection = tuple[str, str]
"""The field at fault, and what to do about it."""

Step = Callable[["Draft"], Iterator[Objection]]


@dataclass(frozen=True, kw_only=True)
class CreationRules:
    slug: str
    name: str
    summary: str
    rule: str
    """The rules page that explains these steps, as `book/section`."""
    attribute_names: Mapping[Suit, str]
    lowest_row: int
    """Where the attribute table starts."""
    parts: frozenset[str]
    """Which of the sheet's `OPTIONAL_PARTS` this game uses."""
    free_motivations: tuple[str, ...]
    relationships: int
    family_relationships: int
    """How many of the starting relationships must be with family."""
    pools: Callable[[Sheet], PointPools]
    steps: tuple[Step, ...] = ()
    """Its own checks, besides those that every game shares."""
    endow: Callable[[Sheet], Sheet] = lambda sheet: sheet
    """Adds whatever a finished character is given on entering play."""

    @property
    def blank(self) -> Sheet:
        given = tuple(Motivation(name=name, kind="free") for name in self.free_motivations)
        return Sheet(name="New character", ruleset=self.slug, motivations=given)


@dataclass(frozen=True, slots=True)
class Draft:
    sheet: Sheet
    rules: CreationRules
    numbers: StartingNumbers

    @property
    def pools(self) -> PointPools:
        return self.rules.pools(self.sheet).under(self.numbers)
