"""What a client needs to build a character and show a card. All of it is public."""

from dataclasses import dataclass

from characters.rules.attributes import SKILL_RANGES, Ranges, ranges
from characters.rules.classes import CLASSES
from characters.rules.ready_made import READY_MADE
from characters.rules.rulesets import CREATION_RULES
from characters.rules.sheet import Sheet
from characters.rules.starting import LEVELS, PointPools
from doors.details import rule_link
from doors.operations import operation
from doors.problems import Missing
from doors.shapes import Id
from tarot.cards import TRUMPS, Card, Suit
from tarot.meanings import meaning

LAST_ROW_SHOWN = 12


@dataclass(slots=True)
class RulesetSummary:
    id: str
    name: str
    summary: str


@dataclass(slots=True)
class NamedAttribute:
    suit: Suit
    name: str


@dataclass(slots=True)
class AttributeRow:
    rating: int
    ranges: Ranges


@dataclass(slots=True)
class StartingLevel:
    id: str
    points: PointPools
    """In a game with classes, the class gives the Character Points."""


@dataclass(slots=True)
class ClassSummary:
    id: str
    name: str
    points: int
    hand_size: int
    draws_from_shadow: bool


@dataclass(slots=True)
class RulesetDetails(RulesetSummary):
    creation_rules: str
    """The page that explains how to make a character."""
    attributes: list[NamedAttribute]
    attribute_table: list[AttributeRow]
    levels: list[StartingLevel]
    classes: list[ClassSummary]
    skill_ranges: list[int]
    """By the points in a skill, the highest rank that a card counts as."""
    blank_character: Sheet
    """A draft to start from, with the Motivations that everyone has."""
    ready_made_characters: list[Sheet]
    """Each is a finished body for `POST /characters`."""


@dataclass(slots=True)
class CardDetails:
    id: Card
    name: str
    suit: Suit | None
    rank: int | None
    """From 1 for an Ace to 14 for a King. A trump has none."""
    number: int | None
    """A tarot trump's number, from 0 to 21."""
    shadow: bool
    """It belongs to Amber's Shadow Deck."""
    meaning: str
    reversed_meaning: str


@operation("GET", "/rulesets")
def rulesets() -> list[RulesetSummary]:
    """The games that a campaign can play."""
    return [RulesetSummary(rules.slug, rules.name, rules.summary) for rules in CREATION_RULES.values()]


@operation("GET", "/rulesets/{ruleset}")
def ruleset(ruleset: Id) -> RulesetDetails:
    """A game's numbers for making a character, and its ready-made characters."""
    if (rules := CREATION_RULES.get(ruleset)) is None:
        raise Missing("rule set")
    blank = rules.blank
    classes = CLASSES if "character_class" in rules.parts else {}
    return RulesetDetails(
        rules.slug,
        rules.name,
        rules.summary,
        creation_rules=rule_link(rules.rule),
        attributes=[NamedAttribute(suit, name) for suit, name in rules.attribute_names.items()],
        attribute_table=[AttributeRow(n, ranges(n)) for n in range(rules.lowest_row, LAST_ROW_SHOWN + 1)],
        levels=[
            StartingLevel(level, rules.pools(blank.model_copy(update={"level": level}))) for level in LEVELS
        ],
        classes=[
            ClassSummary(slug, each.label, each.points, each.hand_size, each.draws_from_shadow)
            for slug, each in classes.items()
        ],
        skill_ranges=list(SKILL_RANGES) if "skills" in rules.parts else [],
        blank_character=blank,
        ready_made_characters=list(READY_MADE[ruleset]),
    )


@operation("GET", "/cards")
def cards() -> list[CardDetails]:
    """Every card, with what it means in Star, Moon, and Cross and in Amber."""
    return [
        CardDetails(
            card,
            card.label,
            card.suit,
            card.rank or None,
            TRUMPS.index(card) if card in TRUMPS else None,
            card.is_shadow,
            meaning(card),
            meaning(card, reversed=True),
        )
        for card in Card
    ]
