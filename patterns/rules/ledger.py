"""Changes to a Pattern's stored Chi, and to the Edges and Glows that it holds."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from doors.problems import Refusal
from doors.shapes import OptionalLine, Shape
from patterns.rules.annexes import knots_of
from patterns.rules.boons import value
from patterns.rules.names import Named, count, title
from patterns.rules.pattern import MOST_CHI, MOST_EDGES, CreatorName, EdgeName, HeldEdge, Pattern
from patterns.rules.stored_chi import StoredChi, stored_in
from patterns.rules.structure import cannot_store, edge_problems

RULE = "t13/stored-chi"
MOST_YARN = 5000

Amount = Annotated[int, Field(ge=1, le=MOST_CHI)]
Picks = Annotated[list[EdgeName], Field(max_length=MOST_EDGES)]


class _Change(Shape):
    note: OptionalLine = ""


class StoreChi(_Change):
    """Put Chi in."""

    type: Literal["store"]
    amount: Amount
    unit: Annotated[str, Named("a unit to store", ("chi", "yin", "yang", "yarn"))] = "chi"
    by: CreatorName = "grunt"
    """Who stores it. A Hero may pass the Edge Tier Cost, and a Yarn-Teller the Glow Tier Cost."""


class SpendChi(_Change):
    """Take Chi out."""

    type: Literal["spend"]
    amount: Amount
    unit: Annotated[str, Named("a unit to spend", ("chi", "yin", "yang"))] = "chi"
    give_up: Picks = []
    """What to demote or lose first, if something must go. After these, the newest goes."""


class GainEdge(_Change):
    """Fill a free slot with an Edge."""

    type: Literal["gain"]
    edge: EdgeName


class PromoteEdge(_Change):
    """Make an Edge a Glow."""

    type: Literal["promote"]
    edge: EdgeName


class DemoteGlow(_Change):
    """Make a Glow an Edge again."""

    type: Literal["demote"]
    edge: EdgeName


class LoseEdge(_Change):
    """Give an Edge up, and free its slot."""

    type: Literal["lose"]
    edge: EdgeName


ChiChange = Annotated[
    StoreChi | SpendChi | GainEdge | PromoteEdge | DemoteGlow | LoseEdge, Field(discriminator="type")
]


@dataclass(slots=True)
class Changed:
    pattern: Pattern
    told: list[str] = field(default_factory=list)


def _stored(pattern: Pattern) -> StoredChi:
    return stored_in(pattern, knots_of(pattern))


def apply(pattern: Pattern, change: ChiChange) -> Changed:
    if isinstance(change, StoreChi):
        changed = _store(pattern, change)
    elif isinstance(change, SpendChi):
        changed = _spend(pattern, change)
    else:
        return _change_edge(pattern, change.type, change.edge)
    before, after = _stored(pattern).tier, _stored(changed.pattern).tier
    if after and after != before:
        changed.told.append(f"Its tier is now {title(after)}.")
    return changed


def _store(pattern: Pattern, change: StoreChi) -> Changed:
    room = _stored(pattern)
    if not room.edge_tier_cost:
        raise Refusal("cannot_store", cannot_store(pattern), rule=RULE)
    too_much = Refusal("too_much_chi", f"A Pattern can store at most {MOST_CHI:,} Chi.", rule=RULE)
    if change.unit == "yarn" and change.amount > MOST_YARN:
        raise too_much
    column, amount = f"stored_{change.unit}", change.amount
    if change.unit == "yarn":
        column, amount = "stored_chi", value(change.amount)
    after = pattern.model_copy(update={column: getattr(pattern, column) + amount})
    if after.stored_halves > 2 * MOST_CHI or getattr(after, column) > MOST_CHI:
        raise too_much
    if change.by in ("grunt", "hero") and after.stored_halves > 2 * room.glow_tier_cost:
        raise Refusal(
            "needs_a_yarn_teller",
            f"Only a Yarn-Teller can force it past its Glow Tier Cost of {room.glow_tier_cost:,} Chi.",
            rule=RULE,
        )
    if change.by == "grunt" and after.stored_halves > 2 * room.edge_tier_cost:
        raise Refusal(
            "needs_a_hero",
            f"It holds up to {room.edge_tier_cost:,} Chi by itself. Only a Hero or a Yarn-Teller can force "
            "more in, so say who is storing it.",
            rule=RULE,
        )
    return Changed(after, [f"A {title(change.by)} stored {change.amount:,} {title(change.unit)}."])


def _paid(pattern: Pattern, change: SpendChi) -> dict[str, int]:
    """Chi is paid from Chi, then from Yin and then from Yang, at two for one."""
    column = f"stored_{change.unit}"
    held: int = pattern.stored_halves // 2 if change.unit == "chi" else getattr(pattern, column)
    if change.amount > held:
        message = f"It holds {held:,} {title(change.unit)}, so {change.amount:,} cannot be spent."
        raise Refusal("not_enough_chi", message, rule=RULE)
    if change.unit != "chi":
        return {column: held - change.amount}
    chi = min(change.amount, pattern.stored_chi)
    halves = 2 * (change.amount - chi)
    yin = min(halves, pattern.stored_yin)
    return {
        "stored_chi": pattern.stored_chi - chi,
        "stored_yin": pattern.stored_yin - yin,
        "stored_yang": pattern.stored_yang - (halves - yin),
    }


def _spend(pattern: Pattern, change: SpendChi) -> Changed:
    for name in change.give_up:
        _newest(pattern.edges, name)
    after = pattern.model_copy(update=_paid(pattern, change))
    changed = Changed(after, [f"Spent {change.amount:,} {title(change.unit)}."])
    room, edges = _stored(after), list(pattern.edges)
    glows = [place for place, held in enumerate(edges) if held.glow]
    for place in _first_to_go(edges, glows, change.give_up)[: max(0, len(glows) - room.glows)]:
        edges[place] = HeldEdge(name=edges[place].name)
        changed.told.append(f"The {title(edges[place].name)} Glow is an Edge again.")
    lost = _first_to_go(edges, list(range(len(edges))), change.give_up)[: max(0, len(edges) - room.slots)]
    changed.told += [f"Lost the {title(edges[place].name)} Edge." for place in lost]
    kept = [held for place, held in enumerate(edges) if place not in lost]
    changed.pattern = after.model_copy(update={"edges": kept})
    return changed


def _first_to_go(edges: list[HeldEdge], places: list[int], picks: list[str]) -> list[int]:
    newest_first, picked = places[::-1], []
    for name in picks:
        if (place := next((each for each in newest_first if edges[each].name == name), None)) is not None:
            newest_first.remove(place)
            picked.append(place)
    return picked + newest_first


def _newest(edges: list[HeldEdge], name: str, *, glow: bool | None = None) -> int:
    for place, held in reversed(list(enumerate(edges))):
        if held.name == name and glow in (None, held.glow):
            return place
    what = {None: "Edge or Glow", True: "Glow", False: "Edge"}[glow]
    raise Refusal("edge_not_held", f"It has no {title(name)} {what}.", rule=RULE)


def _change_edge(pattern: Pattern, action: str, name: str) -> Changed:
    edges = list(pattern.edges)
    if action == "gain":
        edges.append(HeldEdge(name=name))
    elif action == "lose":
        del edges[_newest(edges, name)]
    else:
        edges[_newest(edges, name, glow=action == "demote")] = HeldEdge(name=name, glow=action == "promote")
    if len(edges) > MOST_EDGES:
        raise Refusal("too_many_edges", f"A Pattern can name at most {count(MOST_EDGES, 'Edge')}.", rule=RULE)
    after = pattern.model_copy(update={"edges": edges})
    if action in ("gain", "promote"):
        for problem in edge_problems(after, _stored(after)):
            raise Refusal(problem.code, problem.message, rule=problem.rule.removeprefix("/rules/"))
    told = {
        "gain": "Gained the {} Edge.",
        "lose": "Gave up {}.",
        "promote": "The {} Edge is now a Glow.",
        "demote": "The {} Glow is an Edge again.",
    }
    return Changed(after, [told[action].format(title(name))])
