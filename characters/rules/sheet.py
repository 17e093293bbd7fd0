"""A character sheet. One shape serves every rule set, each of which uses the parts that it needs."""

from typing import Annotated, Literal

from pydantic import Field

from characters.rules.classes import CLASSES
from doors.shapes import Id, Line, OptionalLine, OptionalProse, Shape
from tarot.cards import Suit

HAND_SIZE = 9
MOST_ITEMS = 100
OPTIONAL_PARTS = {
    "character_class": "classes",
    "skills": "skills",
    "powers": "powers",
    "blood_of_oberon": "blood of Oberon",
    "walked_the_pattern": "Pattern to walk",
}
"""The fields that only some rule sets use, each with its name in a sentence."""

Rating = Annotated[int, Field(ge=-20, le=50)]
Points = Annotated[int, Field(ge=0, le=1000)]
_Short = Field(max_length=MOST_ITEMS)


class Attributes(Shape):
    """A rating for each suit."""

    coins: Rating = 0
    """Air; in Amber, Psyche."""
    swords: Rating = 0
    """Earth; in Amber, Combat."""
    wands: Rating = 0
    """Fire; in Amber, Leadership."""
    cups: Rating = 0
    """Water; in Amber, Stealth."""

    def of(self, suit: Suit) -> int:
        rating: int = getattr(self, suit)
        return rating


class Profession(Shape):
    name: Line
    level: Literal["hobby", "secondary", "primary"]


class Culture(Shape):
    name: Line
    level: Literal["acquaintance", "secondary", "home"]
    from_background: bool = False
    """A Background Pool point bought the acquaintance."""


class Motivation(Shape):
    name: Line
    kind: Literal["free", "family", "relationship", "other"] = "other"
    """`free` is one that everyone starts with; `family` is a relationship with a relative."""
    value: Points = 1
    """At 0 it is only a note of intent."""
    broad: bool = False


class BackgroundElement(Shape):
    name: Line
    kind: Literal["person", "possession", "follower", "shadow", "other"] = "other"
    notes: OptionalProse = ""
    established: bool = False
    """Only an Established element gives a bonus card."""
    broad: bool = False


class Concession(Shape):
    """A Long-Term Concession."""

    name: Line
    points: Annotated[int, Field(ge=1, le=3)]


class Vow(Shape):
    name: Line
    kept_as: Literal["concessions", "motivation", "next_scene"]


class Skill(Shape):
    name: Line
    points: Annotated[int, Field(ge=0, le=7)]


class Power(Shape):
    name: Line
    major: bool = False
    points: Points = 0
    """The Character Points paid for it."""


class Sheet(Shape):
    name: Line
    ruleset: Id = "star-moon-cross"
    description: OptionalProse = ""
    notes: OptionalProse = ""
    level: Literal["experienced", "potential"] = "experienced"
    character_class: Id | None = None
    """Amber's class."""
    attributes: Attributes = Attributes()
    professions: Annotated[tuple[Profession, ...], _Short] = ()
    cultures: Annotated[tuple[Culture, ...], _Short] = ()
    skills: Annotated[tuple[Skill, ...], _Short] = ()
    powers: Annotated[tuple[Power, ...], _Short] = ()
    blood_of_oberon: bool = False
    practiced_rite: OptionalLine = ""
    familiar_rites: Annotated[tuple[Line, ...], _Short] = ()
    motivations: Annotated[tuple[Motivation, ...], _Short] = ()
    motivation_cap: Points = 2
    """Each point above 2 costs a Character Point, and adds a point to the Motivation Pool."""
    background: Annotated[tuple[BackgroundElement, ...], _Short] = ()
    concessions: Annotated[tuple[Concession, ...], _Short] = ()

    # What is left to spend. Creation works these out as the character takes a seat, and play changes them.
    character_points: Points = 0
    motivation_pool: Points = 0
    background_pool: Points = 0

    vows: Annotated[tuple[Vow, ...], _Short] = ()
    bought_off: OptionalLine = ""
    """A Motivation bought off in a Resolution, which cannot be the next one established."""
    sessions: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    walked_the_pattern: bool = False
    dead: bool = False

    @property
    def hand_size(self) -> int:
        known = CLASSES.get(self.character_class or "")
        return known.hand_size if known else HAND_SIZE

    @property
    def draws_from_shadow(self) -> bool:
        known = CLASSES.get(self.character_class or "")
        return bool(known and known.draws_from_shadow)
