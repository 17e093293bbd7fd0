"""The creation rules of every rule set. An app adds its own by calling `register` when it is loaded."""

from characters.rules.draft import CreationRules
from characters.rules.ready_made import READY_MADE
from characters.rules.rulesets.amber import AMBER
from characters.rules.rulesets.star_moon_cross import STAR_MOON_CROSS
from characters.rules.sheet import Sheet
from doors.problems import FieldError, Malformed

CREATION_RULES = {rules.slug: rules for rules in (STAR_MOON_CROSS, AMBER)}


def register(rules: CreationRules, ready_made: tuple[Sheet, ...]) -> None:
    CREATION_RULES[rules.slug] = rules
    READY_MADE[rules.slug] = ready_made


def rules_of(sheet: Sheet) -> CreationRules:
    if sheet.ruleset not in CREATION_RULES:
        message = f"There is no rule set “{sheet.ruleset}”. Choose one of: {', '.join(CREATION_RULES)}."
        raise Malformed(message, errors=[FieldError("ruleset", message)])
    return CREATION_RULES[sheet.ruleset]
