"""A sheet with everything that follows from it, as every door shows it."""

from dataclasses import dataclass

from characters.models import Character
from characters.rules import creation, prices
from characters.rules.attributes import Ranges
from characters.rules.prices import Spending
from characters.rules.rulesets import rules_of
from characters.rules.sheet import Sheet
from characters.rules.starting import PointPools, StartingNumbers
from doors.details import rule_link
from tarot.cards import Suit


@dataclass(slots=True)
class SheetProblem:
    field: str
    message: str
    rule: str
    """The page of the rule."""


@dataclass(slots=True)
class RatedAttribute:
    suit: Suit
    name: str
    rating: int
    ranges: Ranges


@dataclass(slots=True)
class SheetReview:
    problems: list[SheetProblem]
    """What keeps the character from taking a seat. Empty once it is finished."""
    points_left: PointPools
    """Negative where too much is spent."""
    spent: Spending | None
    """Null once the character is in play."""
    attributes: list[RatedAttribute]
    hand_size: int


@dataclass(slots=True)
class CharacterView(SheetReview):
    id: str
    version: int
    name: str
    ruleset: str
    owner: str
    campaign: str | None
    sheet: Sheet


def _attributes(sheet: Sheet) -> list[RatedAttribute]:
    return [
        RatedAttribute(suit, name, sheet.attributes.of(suit), creation.ranges_of(sheet, suit))
        for suit, name in rules_of(sheet).attribute_names.items()
    ]


def review_draft(sheet: Sheet, numbers: StartingNumbers | None = None) -> SheetReview:
    flaws = creation.problems(sheet, numbers)
    return SheetReview(
        [SheetProblem(flaw.field, flaw.message, rule_link(flaw.rule)) for flaw in flaws],
        prices.points_left(creation.draft_of(sheet, numbers)),
        prices.spending(sheet),
        _attributes(sheet),
        sheet.hand_size,
    )


def _review_in_play(sheet: Sheet) -> SheetReview:
    left = PointPools(sheet.character_points, sheet.motivation_pool, sheet.background_pool, 0)
    return SheetReview([], left, None, _attributes(sheet), sheet.hand_size)


def view_of(character: Character) -> CharacterView:
    sheet = character.parsed
    review = _review_in_play(sheet) if character.log_id else review_draft(sheet)
    return CharacterView(
        review.problems,
        review.points_left,
        review.spent,
        review.attributes,
        review.hand_size,
        id=character.id,
        version=character.version,
        name=character.name,
        ruleset=character.ruleset,
        owner=character.owner_id,
        campaign=character.log_id,
        sheet=sheet,
    )
