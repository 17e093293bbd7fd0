"""How much Chi a Pattern holds, and the Edges and Glows that it has room for."""

from dataclasses import dataclass

from patterns.rules.annexes import Knot
from patterns.rules.boons import value
from patterns.rules.kinds import KINDS
from patterns.rules.names import Vast
from patterns.rules.pattern import CHRONOLITH_TIER, Pattern


@dataclass(frozen=True, slots=True)
class StoredChi:
    total: float
    """Chi, and half of the Yin and Yang."""
    edge_tier_cost: int
    glow_tier_cost: Vast
    tier: str | None
    """Trophy, Prize or Artefact, or its kind's word for the same. Null while it holds nothing."""
    slots: int
    """How many Edges and Glows it may hold in all."""
    glows: int
    """How many of those may be Glows."""

    @property
    def edges(self) -> int:
        return self.slots - self.glows


def slots(halves: int, edge_tier: int) -> int:
    glow_tier = value(edge_tier)
    tiers = -(-halves // (2 * edge_tier))
    return glow_tier // edge_tier + 1 if tiers * edge_tier >= glow_tier else tiers


def glows(halves: int, edge_tier: int) -> int:
    full = 2 * value(edge_tier)
    earned = 0 if halves < full else 1 if halves == full else 1 + halves // full
    return min(earned, slots(halves, edge_tier) // 2)


def edge_tier_cost(pattern: Pattern, knots: list[Knot]) -> int:
    if pattern.kind == "chronolith":
        return pattern.edge_tier_cost or CHRONOLITH_TIER
    return sum(knot.die.highest for knot in knots) if KINDS[pattern.kind].tiers else 0


def stored_in(pattern: Pattern, knots: list[Knot]) -> StoredChi:
    halves, edge_tier = pattern.stored_halves, edge_tier_cost(pattern, knots)
    glow_tier = value(edge_tier)
    if not (halves and edge_tier):
        return StoredChi(halves / 2, edge_tier, glow_tier, None, 0, 0)
    tier = KINDS[pattern.kind].tiers[(halves > 2 * edge_tier) + (halves > 2 * glow_tier)]
    return StoredChi(
        halves / 2, edge_tier, glow_tier, tier, slots(halves, edge_tier), glows(halves, edge_tier)
    )
