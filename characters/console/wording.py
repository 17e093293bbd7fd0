"""The builder's steps, and its words for the fields of a sheet."""

from dataclasses import dataclass

from characters.rules.attributes import SKILL_RANGES
from characters.rules.classes import CLASSES
from characters.rules.draft import Draft
from tarot.cards import rank_name


@dataclass(frozen=True, slots=True)
class Chapter:
    id: str
    title: str
    fields: tuple[str, ...]
    guide: str


def chapters(draft: Draft) -> list[Chapter]:
    rules = draft.rules
    all_family = rules.family_relationships == rules.relationships
    family = "all" if all_family else f"at least {rules.family_relationships} of them"
    return [
        Chapter("concept", "Who they are", ("name", "description", "notes", "character_class", "level"), ""),
        Chapter(
            "attributes",
            "Attributes",
            ("attributes",),
            "0 is average. A point costs a Character Point, and going below 0 gives points back. "
            "A higher rating puts better cards of that suit in your hand.",
        ),
        Chapter(
            "skills",
            "Skills and powers",
            ("skills", "powers", "blood_of_oberon", "walked_the_pattern"),
            "Each point of skill costs a Character Point. Agree the price of a power with your group. "
            "Amberites have the blood of Oberon and, from Adolescent up, the two powers of the Pattern.",
        ),
        Chapter(
            "motivations",
            "Motivations",
            ("motivations", "motivation_cap"),
            f"What drives you earns bonus cards. Name {rules.relationships} relationships, {family} with "
            "family. Each Motivation starts at 1, and one may start at 2. Put 0 beside one to take it later.",
        ),
        Chapter(
            "professions",
            "Professions",
            ("professions",),
            "One of each level is free. A new Hobby, or a step up, costs a Character Point.",
        ),
        Chapter(
            "cultures",
            "Cultures and faith",
            ("cultures", "practiced_rite", "familiar_rites"),
            "One Home Culture is free. Another costs 1 as an Acquaintance, 2 as a Secondary Culture and 4 as "
            "a Home. One Background point may pay for one of those.",
        ),
        Chapter(
            "concessions",
            "Concessions",
            ("concessions",),
            "Enemies, debts and weaknesses: the troubles that you want your story to be about.",
        ),
        Chapter(
            "background",
            "Background",
            ("background",),
            "People and things that might help you. Listing them is free; in play, a scene and a Background "
            "point Establish one, and it then earns bonus cards.",
        ),
    ]


LABELS = {
    "description": "Age and looks",
    "notes": "What they want, and what you hope to play",
    "level": "Starting level",
    "character_class": "Class",
    "blood_of_oberon": "Has the blood of Oberon, whatever the class",
    "walked_the_pattern": "Has walked the Pattern",
    "practiced_rite": "Practiced Rite",
    "familiar_rites": "Familiar Rites",
    "motivation_cap": "Motivation Cap",
    "professions.name": "Profession",
    "professions.level": "Level",
    "cultures.name": "Culture",
    "cultures.level": "Level",
    "cultures.from_background": "Use a Background point",
    "skills.name": "Skill",
    "powers.name": "Power",
    "powers.points": "Price",
    "motivations.name": "Who or what",
    "concessions.name": "Trouble",
    "background.notes": "Notes",
    "background.name": "Who or what",
}

HELP = {
    "practiced_rite": "Such as Judaism, Sunni, Shi'a, Catholic or Orthodox.",
    "familiar_rites": "Other faiths that you know well, for a Character Point each.",
    "motivation_cap": "Each point above 2 costs a Character Point, and adds a Motivation point to use now.",
}

OPTIONS: dict[str, dict[str, str]] = {
    "level": {"experienced": "Experienced", "potential": "With potential (grows in play)"},
    "character_class": {"": "Choose…"}
    | {slug: f"{each.label}: {each.points} points, {each.hand_size} cards" for slug, each in CLASSES.items()},
    "professions.level": {"primary": "Primary", "secondary": "Secondary", "hobby": "Hobby"},
    "cultures.level": {"home": "Home", "secondary": "Secondary", "acquaintance": "Acquaintance"},
    "skills.points": {
        str(points): f"{points}: up to {rank_name(top)}" for points, top in enumerate(SKILL_RANGES)
    },
    "motivations.kind": {"family": "A relative", "relationship": "Someone else", "other": "A cause"},
    "concessions.points": {"1": "1: nagging", "2": "2: serious", "3": "3: dire"},
    "background.kind": {
        kind: kind.title() for kind in ("person", "possession", "follower", "shadow", "other")
    },
}
