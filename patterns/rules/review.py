"""All that follows from a Pattern: its price, its stat block and its problems."""

from dataclasses import dataclass
from typing import Literal

from patterns.rules import structure
from patterns.rules.annexes import Knot, knots_of
from patterns.rules.boons import draw, score, value
from patterns.rules.dice import NO_DIE
from patterns.rules.effects import EdgeEffect, acting_on, effects_of
from patterns.rules.house_rules import BY_THE_BOOK, PatternRules
from patterns.rules.kinds import ANNEX_TYPES
from patterns.rules.names import Vast
from patterns.rules.pattern import Hitch, Pattern
from patterns.rules.price import PatternPrice, PriceStep, cost
from patterns.rules.rolls import AnnexToRoll, bonuses, boon_and_die
from patterns.rules.stored_chi import StoredChi, stored_in
from patterns.rules.structure import PatternProblem

Severity = Literal["quirk", "flaw", "woe"]

_USUAL_ROLL = AnnexToRoll()


@dataclass(slots=True)
class AnnexStats:
    name: str
    type: str
    boon: int
    """With any Potent Glow, as are the Value, Score, Draw and die."""
    value: Vast
    score: int
    draw: int
    play: int
    die: str | None
    bonus: int
    """What Edges and Glows add when its owner rolls it for an action of its Channel's Facet."""
    cost: int


@dataclass(slots=True)
class HitchStats:
    name: str
    facet: str | None
    boon: int
    severity: Severity


@dataclass(slots=True)
class PatternReview:
    type: str
    """What sets its Type Cost, such as `talent` or `guild`."""
    type_cost: int
    base_cost: int
    price: PatternPrice
    steps: list[PriceStep]
    annexes: list[AnnexStats]
    """The Master comes first."""
    hitches: list[HitchStats]
    stored: StoredChi
    effects: list[EdgeEffect]
    problems: list[PatternProblem]


def severity(hitch: Hitch, owner_boon: int) -> Severity:
    return "quirk" if 2 * hitch.boon <= owner_boon else "flaw" if hitch.boon <= owner_boon else "woe"


def _stats(knot: Knot, acting: dict[str, EdgeEffect]) -> AnnexStats:
    boon, die = boon_and_die(knot, acting)
    return AnnexStats(
        name=knot.label,
        type=knot.annex.type,
        boon=boon,
        value=value(boon),
        score=score(boon),
        draw=draw(boon),
        play=ANNEX_TYPES[knot.annex.type].play,
        die=None if die == NO_DIE else str(die),
        bonus=sum(each.amount for each in bonuses(knot, acting, _USUAL_ROLL)) if acting else 0,
        cost=knot.cost,
    )


def review(pattern: Pattern, rules: PatternRules = BY_THE_BOOK) -> PatternReview:
    knots = knots_of(pattern)
    stored = stored_in(pattern, knots)
    costing = cost(pattern, knots, stored.tier, rules)
    effects = effects_of(pattern, knots, stored)
    return PatternReview(
        type=costing.type,
        type_cost=costing.type_cost,
        base_cost=costing.base_cost,
        price=costing.price,
        steps=costing.steps,
        annexes=[_stats(knot, acting_on(effects, number)) for number, knot in enumerate(knots)],
        hitches=[
            HitchStats(hitch.name, hitch.facet, hitch.boon, severity(hitch, pattern.owner_boon(hitch.facet)))
            for hitch in pattern.hitches
        ],
        stored=stored,
        effects=effects,
        problems=structure.problems(pattern, knots, stored, rules),
    )
