"""A quest. It holds no order for the deck: each card is picked as it is turned."""

from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from doors.shapes import Id, Line, OptionalLine, Prose, Shape, storable
from journals.rules.pack import Cause, Lasting
from journals.rules.steps import Mark, PromptStep, Target, TraitKind
from play.rules.safety import MOST_BOUNDARIES, Limit
from tarot.cards import DECK, Card, Suit

ORIGIN_CARDS = 4
CARDS_IN_A_YEAR = 5
CUPS_TO_THE_GRAIL = 10
KINGS = 4
ENTRY_LENGTH = 50_000
ENTRY_ID = r"^(prologue|grail|ending|sentence|(deed|chanson)-[1-9][0-9]?)$"
MAY_BE_EMPTY = ("prologue", "ending")

Item = TypeVar("Item")
Many = Annotated[list[Item], Field(fail_fast=True)]
Deck = Literal["digital", "physical"]
Number = Annotated[int, Field(ge=0)]
Writing = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=ENTRY_LENGTH),
    AfterValidator(storable),
]
OptionalWriting = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=ENTRY_LENGTH), AfterValidator(storable)
]
EntryId = Annotated[str, Field(pattern=ENTRY_ID)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class QuestCard(Shape):
    """A card as it was read. It keeps its words, so that a change of pack rewrites no journal."""

    card: Card
    title: Line
    text: Prose
    lasting: Lasting | None = None
    ending: Prose | None = None


class ReturnedKing(Shape):
    card: Card
    after_deed: Number


class TraitChange(Shape):
    what: Literal["made", "struck", "restored", "shared"]
    deed: Number
    """The Deed's number. 0 is the knight's creation."""


class Trait(Part):
    """A Passion, a Binding or one of the knight's names."""

    kind: TraitKind | Literal["name"]
    name: Line
    struck: bool = False
    mark: Mark | None = None
    history: Annotated[Many[TraitChange], Field(min_length=1)]


class DeedNote(Shape):
    """What a Deed did, other than to a trait."""

    deed: Number
    what: Literal["course", "struck_deed", "recalled"]
    words: OptionalLine = ""
    number: Number = 0


class QuestEnding(Shape):
    cause: Cause
    title: Line
    text: Prose


class Standing(Part):
    """All that a choice can change, and so all that taking one back restores."""

    traits: Many[Trait] = []
    notes: Many[DeedNote] = []
    steps: Many[PromptStep] = []
    """What the latest card still asks."""
    deeds: Number = 0
    """How many are written."""
    chansons: Number = 0
    vision_fulfilled: bool = False
    ending: QuestEnding | None = None
    closed: bool = False

    def copied(self) -> "Standing":
        """Far quicker than a deep copy, since what is frozen can be shared."""
        traits = [trait.model_copy(update={"history": list(trait.history)}) for trait in self.traits]
        return self.model_copy(
            update={"traits": traits, "notes": list(self.notes), "steps": list(self.steps)}
        )


class Checkpoint(Part):
    choice: Line
    standing: Standing


class JournalEntry(Shape):
    text: OptionalWriting
    title: OptionalLine = ""
    revision: Number


class JournalBoundary(Shape):
    kind: Limit
    topic: Line


class JournalSafety(Shape):
    paused: bool = False
    card: Literal["x", "n"] | None = None
    about: OptionalLine = ""
    boundaries: Annotated[tuple[JournalBoundary, ...], Field(max_length=MOST_BOUNDARIES)] = ()


class Reflection(Shape):
    star: Prose
    wish: Prose | None = None


class Quest(Part):
    id: Id
    title: Line
    deck: Deck
    origins: Many[QuestCard] = []
    turned: Many[QuestCard] = []
    """A card for each Deed."""
    returned: Many[ReturnedKing] = []
    set_aside: Many[Card] = []
    now: Standing = Field(default_factory=Standing)
    before_card: Standing | None = None
    checkpoints: Many[Checkpoint] = []
    entries: dict[EntryId, JournalEntry] = {}
    """What was taken back stays here, to be offered again."""
    ink: Number = 0
    """The characters in every revision so far."""
    safety: JournalSafety = JournalSafety()
    reflections: Many[Reflection] = []

    @property
    def knight(self) -> str | None:
        return next((t.name for t in self.now.traits if t.kind == "name" and not t.struck), None)

    def undrawn(self) -> list[Card]:
        gone = {*self.set_aside, *(each.card for each in self.turned)}
        return [card for card in DECK if card not in gone]

    def traits(self, *kinds: str, struck: bool = False) -> dict[str, Trait]:
        """By id, the live ones of these kinds, or the struck."""
        return {
            trait_id(place): trait
            for place, trait in enumerate(self.now.traits)
            if trait.kind in kinds and trait.struck == struck
        }

    def struck_deeds(self) -> dict[int, int]:
        """For each, the Deed that struck it."""
        return {note.number: note.deed for note in self.now.notes if note.what == "struck_deed"}

    def strikable(self, *kinds: Target) -> list[str]:
        struck = self.struck_deeds()
        deeds = range(1, self.now.deeds + 1) if "deed" in kinds else ()
        return [*self.traits(*kinds), *(f"deed-{number}" for number in deeds if number not in struck)]

    def kings(self) -> list[Card]:
        return [each.card for each in self.turned if each.lasting == "king"]

    def wards(self) -> list[Card]:
        """The Aces that will still send their King back."""
        spent = {king.card.suit for king in self.returned}
        return [each.card for each in self.turned if each.lasting == "ward" and each.card.suit not in spent]

    def cups(self) -> list[Card] | None:
        """Those under the Ace, from its own year to the last that has a Chanson. None before the Ace."""
        for place, ace in enumerate(self.turned):
            if ace.lasting == "grail":
                years = self.turned[place - place % CARDS_IN_A_YEAR : self.now.chansons * CARDS_IN_A_YEAR]
                return [each.card for each in years if each.card.suit is Suit.CUPS and each is not ace]
        return None


def trait_id(place: int) -> str:
    return f"trait-{place + 1}"


def year_of(deed: int) -> int:
    return (deed - 1) // CARDS_IN_A_YEAR + 1
