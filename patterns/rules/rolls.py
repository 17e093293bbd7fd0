"""A roll of an Annex's die, with its Edges and Glows."""

import math
from dataclasses import dataclass
from random import Random
from typing import Annotated

from pydantic import Field

from doors.problems import Refusal
from doors.shapes import Shape
from patterns.rules import effects
from patterns.rules.annexes import Knot, knots_of
from patterns.rules.catalogue import FACETS
from patterns.rules.dice import NO_DIE, Die, default_die
from patterns.rules.effects import EdgeEffect
from patterns.rules.pattern import MOST_ANNEXES, FacetName, Pattern
from patterns.rules.stored_chi import stored_in


class AnnexToRoll(Shape):
    annex: Annotated[int, Field(ge=0, le=MOST_ANNEXES)] = 0
    """0 is the Master, and 1 the first of the others."""
    facet: FacetName | None = None
    """The Facet of the action, for Divine and Diabolic. If left out, that of the Annex's Channel."""
    stranger: bool = False
    """Whether the wielder is someone other than whoever set a Personal Edge."""


@dataclass(slots=True)
class RollBonus:
    edge: str
    amount: int


@dataclass(slots=True)
class AnnexRoll:
    annex: str
    die: str
    faces: list[int]
    rolled: int
    """The faces, with the die's own modifier."""
    bonuses: list[RollBonus]
    score: int
    notes: list[str]
    """What else this use does: Stress, and Success or Failure Levels."""


def boon_and_die(knot: Knot, acting: dict[str, EdgeEffect]) -> tuple[int, Die]:
    """A Potent Glow raises both for play, but not for the price or the Edge Tier Cost."""
    if raised := acting["potent"].figure(effects.BOON_BONUS) if "potent" in acting else 0:
        return knot.boon + raised, default_die(knot.boon + raised)
    return knot.boon, knot.die


def bonuses(knot: Knot, acting: dict[str, EdgeEffect], asked: AnnexToRoll) -> list[RollBonus]:
    channel = next((each.facet for each in knot.annex.proficiencies if each.role == "channel"), None)
    labels = [effects.BONUS, effects.OTHER_HANDS if asked.stranger else effects.OWN_HANDS]
    if facet := asked.facet or channel:
        labels.append(effects.YANG_BONUS if FACETS[facet].tao == "yang" else effects.YIN_BONUS)
    amounts = {name: sum(map(effect.figure, labels)) for name, effect in acting.items()}
    return [RollBonus(name, amount) for name, amount in amounts.items() if amount]


def _notes(acting: dict[str, EdgeEffect], die: Die, rolled: int, score: int, stranger: bool) -> list[str]:
    notes = []
    if stressful := acting.get("stressful"):
        times = stressful.figure("Stress multiplier") or 1
        notes.append(f"The user gains {max(0, rolled) * times} Stress, and the target {die.highest * times}.")
    if relieving := acting.get("relieving"):
        notes.append(f"The user is relieved of {'all' if relieving.glow else max(0, score)} Stress.")
    if effective := acting.get("effective"):
        notes.append("Add a Success Level" + ("." if effective.glow else ", once a scene."))
    if stranger and "personal" in acting and acting["personal"].glow:
        notes.append("Add a Failure Level. It attacks the stranger who wields it.")
    return notes


def roll(pattern: Pattern, asked: AnnexToRoll, rng: Random) -> AnnexRoll:
    knots = knots_of(pattern)
    if asked.annex >= len(knots):
        message = f"Its Annexes are numbered from 0, the Master, to {len(knots) - 1}."
        raise Refusal("no_such_annex", message, rule="t13/edges")
    knot = knots[asked.annex]
    acting = effects.acting_on(effects.effects_of(pattern, knots, stored_in(pattern, knots)), asked.annex)
    _, die = boon_and_die(knot, acting)
    if die == NO_DIE:
        raise Refusal("no_die", f"{knot.label} has Boon 0, and so no die.", rule="t13/boons")
    faces = die.roll(rng)
    rolled = lifted = sum(faces) + die.modifier
    added = bonuses(knot, acting, asked)
    if fortunate := acting.get("fortunate"):
        lifted = die.highest if fortunate.glow else max(rolled, math.ceil(die.mean))
    if lifted > rolled:
        added.insert(0, RollBonus("fortunate", lifted - rolled))
    score = rolled + sum(bonus.amount for bonus in added)
    return AnnexRoll(
        knot.label, str(die), faces, rolled, added, score, _notes(acting, die, lifted, score, asked.stranger)
    )
