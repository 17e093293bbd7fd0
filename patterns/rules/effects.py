"""What Edges and Glows do. Those that are arithmetic have figures; the others are only reminders."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from patterns.rules.annexes import Knot
from patterns.rules.boons import draw, reduce, score, value
from patterns.rules.catalogue import EDGES, FACETS
from patterns.rules.pattern import Pattern
from patterns.rules.sizes import LARGEST_SIZE, size_within
from patterns.rules.stored_chi import StoredChi

NIMBEDS_FOR_AN_EDGE, NIMBEDS_FOR_A_GLOW = 2, 3

BONUS, YANG_BONUS, YIN_BONUS = "Bonus to rolls", "Bonus to Yang actions", "Bonus to Yin actions"
OWN_HANDS, OTHER_HANDS, BOON_BONUS = "In its setter's hands", "In other hands", "Bonus to the Boon"

Figures = dict[str, int]


@dataclass(frozen=True, slots=True)
class EffectFigure:
    label: str
    amount: int


@dataclass(frozen=True, slots=True)
class EdgeEffect:
    edge: str
    name: str
    glow: bool
    annex: int | None
    """The Annex whose Nimbeds give it, counting the Master as 0. Null if it is the whole Pattern's."""
    reminder: str
    figures: list[EffectFigure]
    """Its arithmetic, worked out for this Pattern."""

    def figure(self, label: str) -> int:
        return next((each.amount for each in self.figures if each.label == label), 0)


@dataclass(frozen=True, slots=True)
class _Standing:
    """What an effect is worked out from. `boon` is that of its Facet, and `times` how often it is held."""

    glow: bool
    boon: int
    times: int
    edges: int
    glows: int
    master: Knot
    stored: StoredChi

    def scaled(self, edge: int, glow_edge: int, glow: int) -> int:
        return glow_edge * self.edges + glow * self.glows if self.glow else edge * self.edges


def most_subordinates(rank: int) -> int:
    """A Rank is a group size in Yarn, and runs up to the next one. The first is printed as 10."""
    members = size_within(min(value(rank + 1) - 1, LARGEST_SIZE)).most_members or _LARGEST_FIGURE
    return max(10, members)


def _shielding(at: _Standing) -> Figures:
    if at.glow:
        return {"Pips": int(at.stored.total)}
    return {
        "Lowest card": 2,
        "Highest card": at.master.die.highest,
        "Pips": at.stored.edge_tier_cost * at.edges,
    }


def _discount(at: _Standing) -> Figures:
    if at.glow:
        return {"Chi off": at.master.boon * at.glows}
    return {"Chi off": at.stored.edge_tier_cost * at.edges, "Or, by Score": score(at.master.boon) * at.edges}


def _back_up(at: _Standing) -> Figures:
    if at.glow:
        return {"Most summoned": size_within(int(at.stored.total)).most_members or _LARGEST_FIGURE}
    return {"Highest Boon summoned": max(0, at.master.boon - 1)}


_LARGEST_FIGURE = 2**31 - 1

_FIGURES: dict[str, Callable[[_Standing], Figures]] = {
    "assault": lambda at: {"Pips for 1 Chi": at.stored.edge_tier_cost} if at.glow else {},
    "back-up": _back_up,
    "better": lambda at: {BONUS: at.scaled(1, 2, 5)},
    "dark": lambda at: {"Size of the area": at.stored.edge_tier_cost, "To others": -13 if at.glow else -2},
    "diabolic": lambda at: {YANG_BONUS: at.scaled(2, 3, 10)},
    "discount": _discount,
    "divine": lambda at: {YIN_BONUS: at.scaled(2, 3, 10)},
    "extended": lambda at: {"Reach or Size": at.scaled(1, 2, 3)} | ({"Owner's Scale": 1} if at.glow else {}),
    "fast": lambda at: {"Highest RT": 1, "GRT": -at.glows - 1} if at.glow else {"RT": -at.edges, "GRT": -1},
    "light": lambda at: {"Size of the area": at.stored.edge_tier_cost},
    "monstrous": lambda at: {} if at.glow else {"Monster Pool": reduce(at.stored.edge_tier_cost)},
    "personal": lambda at: {OWN_HANDS: 2 * at.edges, OTHER_HANDS: -2 * at.edges},
    "rank": lambda at: {"Rank": at.times, "Most subordinates": most_subordinates(at.times)},
    "shielding": _shielding,
    "shrinking": lambda at: {"Reach or Size": -at.scaled(1, 2, 3)},
    "stressful": lambda at: {"Stress multiplier": max(1, at.edges)} if at.glow else {},
    "beguiling": lambda at: {} if at.glow else {"Score of the lie": score(at.boon)},
    "flaming": lambda at: {"Pips on each card" if at.glow else "Pips on each Heart": score(at.boon)},
    "freebie": lambda at: {} if at.glow else {"Umbrals ignored": draw(at.boon)},
    "grappling": lambda at: {"Reach or Range": score(at.boon)} if at.glow else {},
    "living": lambda at: {"Difficulty to dispel": at.boon if at.glow else score(at.boon)},
    "muted": lambda at: {"Difficulty to hear": at.boon if at.glow else score(at.boon)},
    "occult": lambda at: {"Difficulty to notice": at.boon, "Penetration": at.boon},
    "pointed": lambda at: {"Penetration": score(at.boon)},
    "potent": lambda at: {BONUS: score(at.boon)} | ({BOON_BONUS: at.boon} if at.glow else {}),
    "pulse": lambda at: {"RT on the beat": -score(at.boon)} if at.glow else {},
    "ranged": lambda at: {"Confined": score(at.boon), "Closed": at.boon, "Open": value(at.boon)},
    "retorting": lambda at: {"Cards": draw(at.boon), "Stress" if at.glow else "RT or Stress": score(at.boon)},
    "storm": lambda at: {"Score, once a session": at.boon} if at.glow else {},
    "war": lambda at: {"Pips on each card" if at.glow else "Pips on each Spade": score(at.boon)},
}


def effects_of(pattern: Pattern, knots: list[Knot], stored: StoredChi) -> list[EdgeEffect]:
    glows = sum(held.glow for held in pattern.edges)

    def effect(name: str, glow: bool, boon: int, annex: int | None = None, times: int = 1) -> EdgeEffect:
        standing = _Standing(glow, boon, times, len(pattern.edges) - glows, glows, knots[0], stored)
        worked = _FIGURES[name](standing) if name in _FIGURES else {}
        figures = [EffectFigure(label, min(amount, _LARGEST_FIGURE)) for label, amount in worked.items()]
        known = EDGES[name]
        return EdgeEffect(name, known.name, glow, annex, known.glow if glow else known.edge, figures)

    grades = Counter(held.name for held in pattern.edges) + Counter(h.name for h in pattern.edges if h.glow)
    found = [
        effect(held.name, held.glow, pattern.owner_boon(EDGES[held.name].facet), times=grades[held.name])
        for held in pattern.edges
    ]
    if pattern.kind == "descendant" and pattern.incarna == "rook" and "defence" not in grades:
        found.append(effect("defence", False, pattern.owner_boon("rook")))
    for number, knot in enumerate(knots):
        nimbeds = defaultdict(list)
        for each in knot.annex.proficiencies:
            if each.role == "nimbed" and each.facet:
                nimbeds[each.facet].append(pattern.boon_of(each))
        found += [
            effect(FACETS[facet].edge, len(boons) >= NIMBEDS_FOR_A_GLOW, max(boons), number)
            for facet, boons in nimbeds.items()
            if len(boons) >= NIMBEDS_FOR_AN_EDGE
        ]
    return found


def acting_on(effects: list[EdgeEffect], annex: int) -> dict[str, EdgeEffect]:
    """An Edge that an Annex has twice over counts once, at its strongest."""
    mine = [effect for effect in effects if effect.annex in (None, annex)]
    return {each.edge: each for each in sorted(mine, key=lambda each: (each.glow, each.figure(BONUS)))}
