"""The kinds of Pattern, the types of Annex, and what each costs to begin with."""

from dataclasses import dataclass

SKILL, TALENT, POWER, SUPER, SPECIAL = range(1, 6)


@dataclass(frozen=True, slots=True)
class AnnexType:
    slug: str
    rank: int
    """An Annex must rank below its Pattern's Master."""
    play: int
    """How many cards it plays."""
    roles: tuple[str, ...]
    about: str


_PAIR = ("root", "channel")
_FULL = (*_PAIR, "umbral", "nimbed")
ROLES = (*_FULL, "persona", "core")

ANNEX_TYPES = {
    each.slug: each
    for each in (
        AnnexType("skill", SKILL, 1, _PAIR, "A Root and a Channel."),
        AnnexType("talent", TALENT, 2, _FULL, "A Skill with one Umbral, and up to two Nimbeds."),
        AnnexType("power", POWER, 3, _FULL, "A Skill with at least one Umbral, and Nimbeds to match."),
        AnnexType("super-skill", SUPER, 4, _PAIR, "A Skill whose two Boons add directly."),
        AnnexType("super-talent", SUPER, 4, _FULL, "A Talent whose Root and Channel add directly."),
        AnnexType("super-power", SUPER, 4, _FULL, "A Power whose Root and Channel add directly."),
        AnnexType("personality", SPECIAL, 3, ("persona", "core"), "Personas, Cores and 1 to 13 Hitches."),
        AnnexType("size", SPECIAL, 5, (), "How large a place or a Kaiju is."),
        AnnexType("pact", SPECIAL, 5, (), "How large a group is, or how great its leader."),
    )
}
ORDINARY_TYPES = tuple(slug for slug, each in ANNEX_TYPES.items() if each.rank < SPECIAL)


@dataclass(frozen=True, slots=True)
class PatternKind:
    slug: str
    about: str
    masters: tuple[str, ...]
    """The types that its Master Annex may be."""
    incarna: str | None
    """Its Incarna, unless it names another."""
    tiers: tuple[str, ...]
    """What it is called with Chi up to its Edge Tier Cost, up to its Glow Tier Cost, and past that."""

    @property
    def is_character(self) -> bool:
        return not self.tiers


_TROPHIES = ("trophy", "prize", "artefact")
KINDS = {
    each.slug: each
    for each in (
        PatternKind(
            "descendant", "A thing: a sword, a spell, a reputation.", ORDINARY_TYPES, None, _TROPHIES
        ),
        PatternKind(
            "extra",
            "A minor character, an animal or a monster.",
            (*ORDINARY_TYPES, "personality"),
            "nature",
            (),
        ),
        PatternKind(
            "location",
            "A place: a farmhouse, a forest, a planet.",
            ("size",),
            "yonder",
            ("seat", "real-estate", "province"),
        ),
        PatternKind(
            "pact",
            "A group: a family, a guild, a nation.",
            ("pact",),
            "dominion",
            ("trust", "league", "covenant"),
        ),
        PatternKind("kaiju", "A monster as large as a place.", ("size",), "nature", ()),
        PatternKind("chronolith", "An event that holds Chi.", ORDINARY_TYPES, "inertia", _TROPHIES),
    )
}
TIERS = tuple(dict.fromkeys(tier for kind in KINDS.values() for tier in kind.tiers))
CREATORS = ("grunt", "hero", "yarn-teller", "referee")

TYPE_COSTS = {
    "Descendants": {
        "lore": 0, "skill": 2, "prop": 3, "talent": 5, "power": 7, "trophy": 8, "super-annex": 12,
        "prize": 12, "artefact": 21,
    },
    "Locations": {"location": 16, "seat": 16, "real-estate": 16, "province": 21},
    "Pacts": {
        "group": 2, "club": 4, "guild": 6, "society": 8, "nation": 13, "trust": 26, "league": 28,
        "covenant": 32,
    },
    "Extras": {"vex": 2, "chorus": 5, "cast": 7, "archetype": 8, "force-of-nature": 12},
    "Events": {"chronolith": 8},
}  # fmt: skip
BOOK_COSTS = {slug: chi for family in TYPE_COSTS.values() for slug, chi in family.items()}
