"""The options of the console's lists, as (value, label)."""

from collections.abc import Iterable

from patterns.rules.catalogue import EDGES, FACETS
from patterns.rules.kinds import ANNEX_TYPES, CREATORS, KINDS, TIERS
from patterns.rules.modifiers import AGES, COMMONALITIES, STATES, CostModifier
from patterns.rules.names import title
from patterns.rules.sizes import SIZES

Choices = list[tuple[str, str]]


def titled(slugs: Iterable[str]) -> Choices:
    return [(slug, title(slug)) for slug in slugs]


def _priced(modifiers: dict[str, CostModifier]) -> Choices:
    return [(slug, f"{each.name} ({each.effect})") for slug, each in modifiers.items()]


def incarna_name(kind: str, facet: str) -> str:
    known = FACETS[facet]
    return (known.character_incarna if KINDS[kind].is_character else known.descendant_incarna).name


def incarna(kind: str) -> Choices:
    return [(slug, f"{facet.name}: {incarna_name(kind, slug)}") for slug, facet in FACETS.items()]


CHOICES: dict[str, Choices] = {
    "facet": titled(FACETS),
    "creator": titled(CREATORS),
    "kind": titled(KINDS),
    "master": titled(ANNEX_TYPES),
    "tier": titled(TIERS),
    "commonality": _priced(COMMONALITIES),
    "state": _priced(STATES),
    "age": _priced(AGES),
    "form": [("prop", "A physical item (Prop)"), ("lore", "Pure knowledge (Lore)")],
    "size": [(str(size.chi), f"{size.place.capitalize()} ({size.chi})") for size in SIZES if size.place],
    "edge": sorted((slug, edge.name) for slug, edge in EDGES.items()),
    "unit": titled(("chi", "yin", "yang", "yarn")),
    "skill_cap": [
        ("by-creator", "By creator (the book)"),
        ("ruins", "Ruins: the largest Hitch, Reduced twice"),
        ("banes", "Banes: the largest Hitch, Reduced"),
        ("boons", "Boons: the largest Hitch"),
        ("none", "No cap"),
    ],
    "nimbed_allowance": [
        ("two", "Two for each Umbral (the book)"),
        ("one", "One for each Umbral"),
        ("value", "The Value of the number of Umbrals"),
    ],
}
FILTERS = [
    ("kind", "Kind", CHOICES["kind"]),
    ("incarna", "Incarna", CHOICES["facet"]),
    ("master", "Master Annex", CHOICES["master"]),
    ("tier", "Stored Chi", CHOICES["tier"]),
    ("creator", "Creator", CHOICES["creator"]),
    ("commonality", "Commonality", titled(COMMONALITIES)),
    ("state", "State", titled(STATES)),
    ("age", "Age", titled(AGES)),
]
