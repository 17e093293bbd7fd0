"""Everything that can be wrong with a Pattern, found all at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from patterns.rules.annexes import Knot
from patterns.rules.boons import draw, reduce, score, value
from patterns.rules.catalogue import REPEATABLE_EDGES
from patterns.rules.dice import highest_mean
from patterns.rules.house_rules import PatternRules
from patterns.rules.kinds import ANNEX_TYPES, KINDS, POWER, ROLES, SKILL, SPECIAL, SUPER, TALENT
from patterns.rules.names import count, title
from patterns.rules.pattern import Pattern
from patterns.rules.stored_chi import StoredChi

MOST_TALENT_NIMBEDS = 2
MOST_POWER_TANGLES = 24
MOST_PERSONALITY_HITCHES = 13

_CAP_OF = {"grunt": "ruins", "hero": "banes", "yarn-teller": "boons", "referee": "none"}
_FIELD_OF_KIND = {"second_facet": "location", "form": "descendant", "edge_tier_cost": "chronolith"}
_FIELD_OF_TYPES = {"size": ("size", "pact"), "members": ("pact",), "leader_boon": ("pact",)}


@dataclass(frozen=True, slots=True)
class PatternProblem:
    code: str
    field: str
    message: str
    rule: str
    """The page of the rule."""


Problems = Iterator[PatternProblem]


def _problem(section: str, code: str, field: str, message: str) -> PatternProblem:
    return PatternProblem(code, field, message, f"/rules/t13/{section}")


def problems(
    pattern: Pattern, knots: list[Knot], stored: StoredChi, rules: PatternRules
) -> list[PatternProblem]:
    found = [*_kind(pattern), *_incarna(pattern)]
    for knot in knots:
        found += [*_proficiencies(knot), *_umbrals_and_nimbeds(knot, rules), *_size_and_die(knot)]
    if arrangement := list(_arrangement(pattern, knots[0], knots[1:], rules)):
        granted = _without_those_granted(pattern, knots[0], knots[1:])
        found += _arrangement(pattern, knots[0], granted, rules) if pattern.edges else arrangement
    return [*found, *_hitches(pattern), *edge_problems(pattern, stored)]


def _kind(pattern: Pattern) -> Problems:
    kind = KINDS[pattern.kind]
    if pattern.master_annex.type not in kind.masters:
        allowed = " or ".join(map(title, kind.masters))
        message = f"The Master Annex of this {title(kind.slug)} must be of type {allowed}."
        yield _problem("kinds", "wrong_master", "master_annex.type", message)
    for field, owner in _FIELD_OF_KIND.items():
        if getattr(pattern, field) is not None and pattern.kind != owner:
            message = f"Only a {title(owner)} has `{field}`. Leave it out."
            yield _problem("kinds", "field_of_another_kind", field, message)
    for facet, times in Counter(each.facet for each in pattern.owner_boons).items():
        if times > 1:
            message = f"The owner has one Boon in {title(facet)}, and {times} are given."
            yield _problem("annexes", "facet_repeated", "owner_boons", message)


def _incarna(pattern: Pattern) -> Problems:
    usual = KINDS[pattern.kind].incarna
    if pattern.incarna_facet is None:
        yield _problem(
            "kinds", "no_incarna", "incarna", "Choose an Incarna, which says what sort of thing it is."
        )
    elif pattern.kind in ("location", "pact") and pattern.incarna_facet != usual:
        message = f"The Incarna of a {title(pattern.kind)} is always {title(usual or '')}."
        yield _problem("kinds", "wrong_incarna", "incarna", message)
    if pattern.kind == "location" and pattern.second_facet in (None, "yonder"):
        message = "Choose the Location's second Facet, besides Yonder."
        yield _problem("kinds", "no_second_facet", "second_facet", message)


def _proficiencies(knot: Knot) -> Problems:
    roles, field = ANNEX_TYPES[knot.annex.type].roles, f"{knot.field}.proficiencies"
    for role in ROLES:
        held = len(knot.boons[role])
        if held and role not in roles:
            message = f"{knot.label}: a {title(knot.annex.type)} Annex takes no {title(role)}."
            yield _problem("annexes", "wrong_role", field, message)
        elif role in roles and role in ("root", "channel") and held != 1:
            message = f"{knot.label} needs exactly one {title(role)}, and has {held}."
            yield _problem("annexes", f"one_{role}", field, message)
        elif role in roles and role in ("persona", "core") and not held:
            yield _problem("annexes", f"no_{role}", field, f"{knot.label} needs a {title(role)}.")
    if unset := [title(each.role) for each in knot.annex.proficiencies if each.facet is None]:
        message = f"{knot.label}: choose a Facet for its {' and '.join(dict.fromkeys(unset))}."
        yield _problem("annexes", "no_facet", field, message)


def nimbeds_allowed(umbrals: int, rules: PatternRules) -> int:
    return {"one": umbrals, "two": 2 * umbrals, "value": value(umbrals)}[rules.nimbed_allowance]


def _umbrals_and_nimbeds(knot: Knot, rules: PatternRules) -> Problems:
    if "umbral" not in ANNEX_TYPES[knot.annex.type].roles:
        return
    umbrals, nimbeds = len(knot.boons["umbral"]), len(knot.boons["nimbed"])
    field, kind = f"{knot.field}.proficiencies", title(knot.annex.type)
    allowed = nimbeds_allowed(umbrals, rules)
    if knot.annex.type.endswith("talent"):
        allowed = min(allowed, MOST_TALENT_NIMBEDS)
        if umbrals != 1:
            message = f"{knot.label}: a {kind} has exactly one Umbral, and this has {umbrals}."
            yield _problem("annexes", "one_umbral", field, message)
    elif not umbrals:
        yield _problem("annexes", "no_umbral", field, f"{knot.label}: a {kind} needs at least one Umbral.")
    elif umbrals + nimbeds > MOST_POWER_TANGLES:
        message = (
            f"{knot.label}: a {kind} has at most {MOST_POWER_TANGLES} Umbrals and Nimbeds together, "
            f"and this has {umbrals + nimbeds}."
        )
        yield _problem("annexes", "too_many_proficiencies", field, message)
    if nimbeds > allowed:
        message = (
            f"{knot.label} has {count(nimbeds, 'Nimbed')}, and a {kind} with {count(umbrals, 'Umbral')} "
            f"may have {allowed}."
        )
        yield _problem("annexes", "too_many_nimbeds", field, message)


def _size_and_die(knot: Knot) -> Problems:
    annex = knot.annex
    for field, types in _FIELD_OF_TYPES.items():
        if getattr(annex, field) is not None and annex.type not in types:
            message = f"{knot.label}: a {title(annex.type)} Annex has no `{field}`. Leave it out."
            yield _problem("sizes", "field_of_another_type", f"{knot.field}.{field}", message)
    if annex.type == "size" and annex.size is None:
        yield _problem("sizes", "no_size", f"{knot.field}.size", "Choose a size.")
    if annex.type == "pact" and (annex.size is None) == (annex.members is None):
        message = "Give either the Pact's number of members or its size."
        yield _problem("sizes", "no_size", f"{knot.field}.members", message)
    if annex.die and knot.die.mean > highest_mean(knot.boon):
        message = (
            f"{knot.label}: {knot.die} averages {knot.die.mean:g}, and Boon {knot.boon} allows "
            f"{highest_mean(knot.boon):g}. Choose a smaller die, or leave it out for the usual one."
        )
        yield _problem("boons", "die_too_large", f"{knot.field}.die", message)


def _without_those_granted(pattern: Pattern, master: Knot, others: list[Knot]) -> list[Knot]:
    """The Annex Edge and Glow each make room for Annexes, which no limit then counts."""
    left = sorted(others, key=lambda knot: -knot.rank)
    for held in pattern.edges:
        if held.name != "annex":
            continue
        highest = min(master.rank if held.glow else master.rank - 1, SUPER)
        first_of_each = {knot.rank: knot for knot in reversed(left) if knot.rank <= highest}
        granted = sorted(first_of_each.values(), key=lambda knot: -knot.rank)[: None if held.glow else 1]
        left = [knot for knot in left if not any(knot is each for each in granted)]
    return left


def _arrangement(pattern: Pattern, master: Knot, others: list[Knot], rules: PatternRules) -> Problems:
    def problem(code: str, message: str) -> PatternProblem:
        return _problem("structure", code, "annexes", message)

    if len(others) > reduce(master.boon):
        room = count(reduce(master.boon), "other Annex", "other Annexes")
        yield problem(
            "too_many_annexes", f"A Master of Boon {master.boon} has room for {room}, not {len(others)}."
        )
    personality = next((knot for knot in others if knot.annex.type == "personality"), None)
    for knot in others:
        if knot.rank >= master.rank and not (knot is personality and pattern.kind == "kaiju"):
            message = (
                f"{knot.label} is a {title(knot.annex.type)}, and must be of a type below the Master's "
                f"({title(master.annex.type)})."
            )
            yield _problem("structure", "not_below_master", f"{knot.field}.type", message)
    held = Counter(knot.rank for knot in others)
    if master.rank == SPECIAL and held[SUPER] > 1:
        yield problem("too_many_super_annexes", f"A Pattern may have one Super-Annex, not {held[SUPER]}.")
    if held[TALENT] > held[SKILL]:
        talents, skills = count(held[TALENT], "Talent"), count(held[SKILL], "Skill")
        yield problem("too_many_talents", f"Each Talent needs a Skill, and there are {skills} for {talents}.")
    if held[POWER] > reduce(held[TALENT]):
        needs = f"{count(held[POWER], 'Power')} below the Master would need {value(held[POWER])} Talents"
        yield problem("too_many_powers", f"{needs}, and it has {held[TALENT]}.")
    yield from _skill_cap(pattern, held[SKILL], rules)


def _skill_cap(pattern: Pattern, skills: int, rules: PatternRules) -> Problems:
    by_creator = rules.skill_cap == "by-creator"
    cap = _CAP_OF[pattern.creator] if by_creator else rules.skill_cap
    if cap == "none" or not skills:
        return
    hitch = max((each.boon for each in pattern.hitches), default=0)
    allowed = {"ruins": draw(hitch), "banes": score(hitch), "boons": hitch}[cap]
    needed = {"ruins": value(value(skills)), "banes": value(skills), "boons": skills}[cap]
    if skills > allowed:
        whose = f"In a {title(pattern.creator)}'s Pattern" if by_creator else "Under these house rules"
        limit = f"a largest Hitch of Boon {hitch} allows {count(allowed, 'Skill')}"
        message = (
            f"{whose}, {limit if hitch else 'no Hitch means no Skills'}. "
            f"To have {count(skills, 'Skill')}, give it a Hitch of Boon {needed} or more."
        )
        yield _problem("structure", "too_many_skills", "annexes", message)


def _hitches(pattern: Pattern) -> Problems:
    for number, hitch in enumerate(pattern.hitches):
        if hitch.facet is None:
            message = f"{hitch.name or f'Hitch {number + 1}'}: choose its Facet."
            yield _problem("hitches", "no_facet", f"hitches.{number}.facet", message)
    has_personality = any(annex.type == "personality" for annex in pattern.all_annexes)
    if has_personality and not 1 <= len(pattern.hitches) <= MOST_PERSONALITY_HITCHES:
        message = f"A Personality needs 1 to {MOST_PERSONALITY_HITCHES} Hitches, not {len(pattern.hitches)}."
        yield _problem("hitches", "personality_hitches", "hitches", message)


def cannot_store(pattern: Pattern) -> str:
    if KINDS[pattern.kind].is_character:
        return "Extras and Kaiju store no Chi."
    return "It has no die to roll, so it has no room for Chi. Give it an Annex with a Boon above 0."


def edge_problems(pattern: Pattern, stored: StoredChi) -> Problems:
    if stored.total and not stored.edge_tier_cost:
        yield _problem("stored-chi", "cannot_store", "stored_chi", cannot_store(pattern))
    holding = f"With {stored.total:,.1f} Chi".replace(".0 ", " ")
    if len(pattern.edges) > stored.slots:
        room = count(stored.slots, "Edge or Glow", "Edges and Glows")
        message = f"{holding} it has room for {room}, not {len(pattern.edges)}. Store more, or give one up."
        yield _problem("stored-chi", "no_free_slot", "edges", message)
    if (glows := sum(held.glow for held in pattern.edges)) > stored.glows:
        message = (
            f"{holding} it may have {count(stored.glows, 'Glow')}, not {glows}. The first comes at "
            f"{stored.glow_tier_cost:,} Chi, and Glows never outnumber Edges."
        )
        yield _problem("stored-chi", "no_free_glow", "edges", message)
    for name, times in Counter(held.name for held in pattern.edges).items():
        if times > 1 and name not in REPEATABLE_EDGES:
            yield _problem("edges", "edge_repeated", "edges", f"A Pattern can have {title(name)} only once.")
