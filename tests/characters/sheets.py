"""Sheets for tests to vary."""

from characters.rules.creation import problems
from characters.rules.sheet import Sheet


def rows(keys, *values):
    return [dict(zip(keys.split(), each, strict=False)) for each in values]


FREE = rows(
    "name kind",
    *(
        (name, "free")
        for name in ("Self-Preservation Instinct", "Relationship: Family", "Family Honor", "Piety")
    ),
)
RELATIONSHIPS = rows("name kind", ("Sihan", "family"), ("Hasan", "family"), ("Jamal", "relationship"))

KHALID = Sheet.model_validate(
    {
        "name": "Khalid",
        "attributes": {"coins": 4, "swords": -2, "wands": 1, "cups": 3},
        "professions": rows(
            "name level",
            ("Alchemist", "primary"),
            ("Caravan Master", "secondary"),
            ("Cat Burglar", "secondary"),
        ),
        "cultures": rows("name level from_background", ("Arab", "home"), ("Turkish", "secondary", True)),
        "practiced_rite": "Sunni",
        "familiar_rites": ["Ismaili"],
        "motivation_cap": 3,
        "motivations": [*FREE, *RELATIONSHIPS, {"name": "Hates Assassins"}],
        "concessions": rows("name points", ("His mother doubts him", 1), ("An imam knows his grudge", 1)),
    }
)


def changed(sheet, **fields):
    return Sheet.model_validate(sheet.model_dump() | fields)


def faults(sheet, numbers=None):
    return [flaw.field for flaw in problems(sheet, numbers)]
