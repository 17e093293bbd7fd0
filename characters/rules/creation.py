"""Character creation: what is wrong with a draft, and the sheet that a finished one brings to the table."""

from dataclasses import dataclass

from characters.rules import prices
from characters.rules.attributes import Ranges, ranges
from characters.rules.draft import Draft
from characters.rules.rulesets import rules_of
from characters.rules.sheet import Sheet
from characters.rules.starting import StartingNumbers
from characters.rules.steps import SHARED_STEPS
from tarot.cards import Suit

_AS_THE_BOOK = StartingNumbers()


@dataclass(frozen=True, slots=True)
class Flaw:
    field: str
    message: str
    rule: str
    """As `book/section`."""


def draft_of(sheet: Sheet, numbers: StartingNumbers | None = None) -> Draft:
    return Draft(sheet, rules_of(sheet), numbers or _AS_THE_BOOK)


def problems(sheet: Sheet, numbers: StartingNumbers | None = None) -> list[Flaw]:
    """Everything that keeps this sheet from taking a seat."""
    draft = draft_of(sheet, numbers)
    return [
        Flaw(field, message, draft.rules.rule)
        for step in (*draft.rules.steps, *SHARED_STEPS)
        for field, message in step(draft)
    ]


def begin(sheet: Sheet, numbers: StartingNumbers | None = None) -> Sheet:
    """A sheet with no problems, as it enters play. Its pools are worked out, whatever it claimed."""
    draft = draft_of(sheet, numbers)
    left = prices.points_left(draft)
    pools = {
        "character_points": left.character_points,
        "motivation_pool": left.motivation_pool,
        "background_pool": left.background_pool,
    }
    return draft.rules.endow(sheet).model_copy(update=pools)


def ranges_of(sheet: Sheet, suit: Suit) -> Ranges:
    """A rating below the first row of its game's table reads as that row."""
    return ranges(max(sheet.attributes.of(suit), rules_of(sheet).lowest_row))
