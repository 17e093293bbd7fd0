"""Making a child of Amber, or of its shadows."""

from collections.abc import Iterator

from characters.rules.classes import CLASSES, PATTERN_POWERS, CharacterClass
from characters.rules.draft import CreationRules, Draft, Objection
from characters.rules.sheet import MOST_ITEMS, OPTIONAL_PARTS, Power, Sheet
from characters.rules.starting import PointPools
from characters.rules.steps import ratings_from
from tarot.cards import Suit

LOWEST_ROW = -5
LOWEST_IN_SHADOW = -15
"""Four stats at the table's lowest row come to -20, and a Weak Shadow has to reach -40."""

_UNCHOSEN = CharacterClass("", points=0, hand_size=0)
_PATTERN_POWERS = {name.casefold(): name for name in PATTERN_POWERS}


def _class_of(sheet: Sheet) -> CharacterClass:
    return CLASSES.get(sheet.character_class or "", _UNCHOSEN)


def pools(sheet: Sheet) -> PointPools:
    return PointPools(_class_of(sheet).points, 2, 5, 3)


def character_class(draft: Draft) -> Iterator[Objection]:
    given = draft.sheet.character_class
    if given is None:
        yield "character_class", "Choose a class. It sets your points and the size of your hand."
    elif given not in CLASSES:
        yield "character_class", f"There is no class “{given}”. Choose one of: {', '.join(CLASSES)}."


def level(draft: Draft) -> Iterator[Objection]:
    """A class takes the place of a level, so potential would cost nothing unless everyone has it."""
    if draft.sheet.level == "potential" and draft.numbers.level is None:
        yield "level", "In Amber, a character has potential only if the whole group does. Choose Experienced."


def stats(draft: Draft) -> Iterator[Objection]:
    return ratings_from(LOWEST_IN_SHADOW if draft.sheet.draws_from_shadow else LOWEST_ROW, draft)


def powers(draft: Draft) -> Iterator[Objection]:
    sheet, walked = draft.sheet, _class_of(draft.sheet).walked_the_pattern
    if sheet.walked_the_pattern and not walked:
        yield "walked_the_pattern", "Only an Adolescent Amberite or older has walked the Pattern before play."
    for index, power in enumerate(sheet.powers):
        granted = walked and power.name.casefold() in _PATTERN_POWERS
        if granted and power.points:
            yield f"powers.{index}.points", f"“{power.name}” came with the Pattern. Set its price to 0."
        elif not granted and not power.points:
            yield f"powers.{index}.points", f"Agree a price of 1 or more for “{power.name}” with the group."
    if len(endow(sheet).powers) > MOST_ITEMS:
        yield "powers", f"With the Pattern's own, a sheet holds at most {MOST_ITEMS} powers."


def endow(sheet: Sheet) -> Sheet:
    """The class brings its blood, and the powers of the Pattern if it has been walked."""
    known = _class_of(sheet)
    held = [
        power.model_copy(update={"name": _PATTERN_POWERS.get(power.name.casefold(), power.name)})
        for power in sheet.powers
    ]
    if known.walked_the_pattern:
        names = {power.name for power in held}
        held += [Power(name=name) for name in PATTERN_POWERS if name not in names]
    return sheet.model_copy(
        update={
            "blood_of_oberon": sheet.blood_of_oberon or known.blood_of_oberon,
            "walked_the_pattern": known.walked_the_pattern,
            "powers": tuple(held),
        }
    )


AMBER = CreationRules(
    slug="amber",
    name="Amber",
    summary="The quarrelling heirs of the one true city. A variant of Star, Moon, and Cross.",
    rule="amber/characters",
    attribute_names={
        Suit.COINS: "Psyche",
        Suit.SWORDS: "Combat",
        Suit.WANDS: "Leadership",
        Suit.CUPS: "Stealth",
    },
    lowest_row=LOWEST_ROW,
    parts=frozenset(OPTIONAL_PARTS),
    free_motivations=("Self-Preservation Instinct",),
    relationships=4,
    family_relationships=4,
    pools=pools,
    steps=(character_class, level, stats, powers),
    endow=endow,
)
