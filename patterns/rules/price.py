"""The price, step by step."""

import math
from dataclasses import dataclass
from fractions import Fraction

from patterns.rules.annexes import Knot
from patterns.rules.boons import reduce, value
from patterns.rules.house_rules import PatternRules
from patterns.rules.kinds import SKILL, SPECIAL
from patterns.rules.modifiers import AGES, COMMONALITIES, STATES, CostModifier, Unit
from patterns.rules.names import Vast, title
from patterns.rules.pattern import Pattern

_DESCENDANTS = ("", "skill", "talent", "power", "super-annex", "super-annex")
_PACTS = ("group", "club", "guild", "society", "nation", "nation")
_EXTRAS = ("vex", "vex", "chorus", "cast", "force-of-nature", "archetype")


@dataclass(slots=True)
class PriceStep:
    label: str
    working: str
    change: str
    """What the step does to the total, such as `+ 36` or `× 2/3`."""
    total: str
    """The total after it, exactly: `52`, or `34 2/3` before rounding."""


@dataclass(slots=True)
class PatternPrice:
    amount: int
    unit: Unit
    chi: Vast
    """What that is worth in Chi."""

    def __str__(self) -> str:
        return f"{self.amount:,} {title(self.unit)}"


@dataclass(slots=True)
class Costing:
    type: str
    type_cost: int
    base_cost: int
    price: PatternPrice
    steps: list[PriceStep]


def _types_that_fit(pattern: Pattern, knots: list[Knot], tier: str | None) -> list[str]:
    master, *others = knots
    charged = [tier] if tier else []
    match pattern.kind:
        case "descendant":
            plain = pattern.form if pattern.form and master.rank == SKILL else _DESCENDANTS[master.rank]
            return [*charged, plain]
        case "location":
            return [*charged, "location"]
        case "pact":
            return [*charged, _PACTS[max((knot.rank for knot in others), default=0)]]
        case "extra":
            return [_EXTRAS[master.rank]]
        case "kaiju":
            return [_EXTRAS[max((knot.rank for knot in others), default=0)]]
    return ["chronolith"]


def _working(knot: Knot) -> str:
    if knot.rank == SPECIAL:
        return f"Boon {knot.boon}"
    parts = [f"Boon {knot.boon}"]
    if perks := sum(knot.boons["nimbed"]):
        parts.append(f"+ Nimbeds {perks}")
    if drawbacks := sum(knot.boons["umbral"]):
        parts.append(f"− Umbrals {drawbacks}")
    parts.append(f"+ Proficiencies {len(knot.annex.proficiencies)}")
    return " ".join(parts) + (f" = {knot.cost}" if knot.cost else ", which is 0 at the least")


class _Sum:
    def __init__(self, least: int) -> None:
        self.least = least
        self.total: int | Fraction = 0
        self.steps: list[PriceStep] = []

    def step(self, label: str, working: str, change: str, total: int | Fraction) -> None:
        self.total = total
        whole, part = divmod(total, 1)
        self.steps.append(PriceStep(label, working, change, f"{whole} {part}" if part else str(whole)))

    def add(self, label: str, working: str, amount: int) -> None:
        self.step(label, working, f"{'−' if amount < 0 else '+'} {abs(amount)}", self.total + amount)

    def at_least_the_type_cost(self) -> None:
        if self.total < self.least:
            self.step("Minimum", "Never below the Type Cost", "", self.least)


def _base_cost(total: _Sum, pattern: Pattern, knots: list[Knot]) -> int:
    master, *others = knots
    total.add(master.label, _working(master), master.cost)
    for knot in others:
        total.add(knot.label, f"{_working(knot)}, Reduced", reduce(knot.cost))
    for number, hitch in enumerate(pattern.hitches, 1):
        total.add(hitch.name or f"Hitch {number}", f"A Hitch of Boon {hitch.boon}", -hitch.boon)
    total.at_least_the_type_cost()
    total.step("Base Cost", "", "", total.total)
    return int(total.total)


def _modifiers(total: _Sum, pattern: Pattern, rules: PatternRules) -> list[tuple[str, CostModifier]]:
    chosen = {
        "commonality": COMMONALITIES.get(pattern.commonality or ""),
        "state": STATES.get(pattern.state or ""),
        "age": AGES.get(pattern.age or ""),
    }
    applied = []
    for heading, modifier in chosen.items():
        if modifier is None:
            continue
        if heading not in rules.modifiers:
            total.step(modifier.name, f"The house rules leave {title(heading)} out", "", total.total)
        elif heading == "age" and pattern.kind == "location" and not rules.locations_age:
            total.step(modifier.name, "Age does not change a Location's price", "", total.total)
        else:
            applied.append((title(heading), modifier))
    return applied


def _modify(total: _Sum, applied: list[tuple[str, CostModifier]]) -> int:
    for heading, modifier in applied:
        if modifier.reduces:
            total.step(modifier.name, heading, modifier.effect, reduce(int(total.total)))
            total.at_least_the_type_cost()
    for heading, modifier in applied:
        if not (modifier.reduces or modifier.minus):
            total.step(modifier.name, heading, modifier.effect, total.total * modifier.factor)
    if total.total % 1:
        total.step("Rounded up", "", "", math.ceil(total.total))
    for heading, modifier in applied:
        if modifier.minus:
            total.add(modifier.name, heading, -modifier.minus)
    total.at_least_the_type_cost()
    return int(total.total)


def in_chi(amount: int, unit: Unit) -> int:
    match unit:
        case "banal-tao":
            return reduce(amount)
        case "intrepid-sway":
            return (amount + 1) // 2
        case "yarn":
            return value(amount)
    return amount


def cost(pattern: Pattern, knots: list[Knot], tier: str | None, rules: PatternRules) -> Costing:
    priced_as = max(_types_that_fit(pattern, knots, tier), key=rules.type_cost)
    total = _Sum(least=rules.type_cost(priced_as))
    kind = pattern.kind
    total.add(
        "Type Cost", title(kind) if kind == priced_as else f"{title(kind)}: {title(priced_as)}", total.least
    )
    base_cost = _base_cost(total, pattern, knots)
    applied = _modifiers(total, pattern, rules)
    amount = _modify(total, applied)
    unit: Unit = next((modifier.unit for _, modifier in applied if modifier.unit), "chi")
    price = PatternPrice(amount, unit, in_chi(amount, unit))
    worth = "" if unit == "chi" else f", worth {price.chi:,} Chi"
    total.step("Price", f"In {title(unit)}{worth}", "", amount)
    return Costing(priced_as, total.least, base_cost, price, total.steps)
