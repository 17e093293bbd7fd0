"""Making an alchemist of the Circle of Antioch."""

from collections.abc import Iterator
from functools import partial

from characters.rules import prices
from characters.rules.attributes import LOWEST_RATING
from characters.rules.draft import CreationRules, Draft, Objection
from characters.rules.starting import LEVELS
from characters.rules.steps import ratings_from
from tarot.cards import Suit

_FREE_PROFESSIONS = ("Primary Profession", "Secondary Profession", "Hobby")


def free_professions(draft: Draft) -> Iterator[Objection]:
    unmatched = sorted(prices.PROFESSION_PRICES[profession.level] for profession in draft.sheet.professions)
    for name, free in zip(_FREE_PROFESSIONS, prices.PROFESSION_PRICES.values(), strict=True):
        if unmatched and unmatched[-1] >= free:
            unmatched.pop()
        else:
            yield "professions", f"Choose your free {name}."


def alchemy(draft: Draft) -> Iterator[Objection]:
    known = any("alchem" in profession.name.casefold() for profession in draft.sheet.professions)
    if draft.numbers.alchemy_required and not known:
        yield (
            "professions",
            "Every member of the Circle knows alchemy. Take “Alchemist”, as a Hobby at least.",
        )


def home_culture(draft: Draft) -> Iterator[Objection]:
    if not prices.has_free_home(draft.sheet):
        yield "cultures", "Choose your free Home Culture."


def practiced_rite(draft: Draft) -> Iterator[Objection]:
    if not draft.sheet.practiced_rite:
        yield "practiced_rite", "Choose a Practiced Rite."


STAR_MOON_CROSS = CreationRules(
    slug="star-moon-cross",
    name="Star, Moon, and Cross",
    summary="Alchemists of three faiths in the Levant of the Crusades. By Lee Short.",
    rule="star-moon-cross/characters",
    attribute_names={Suit.COINS: "Air", Suit.SWORDS: "Earth", Suit.WANDS: "Fire", Suit.CUPS: "Water"},
    lowest_row=LOWEST_RATING,
    parts=frozenset(),
    free_motivations=("Self-Preservation Instinct", "Relationship: Family", "Family Honor", "Piety"),
    relationships=3,
    family_relationships=2,
    pools=lambda sheet: LEVELS[sheet.level],
    steps=(partial(ratings_from, LOWEST_RATING), free_professions, alchemy, home_culture, practiced_rite),
)
