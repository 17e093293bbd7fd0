"""An Annex's Boon, cost and die."""

from collections import defaultdict
from dataclasses import dataclass

from patterns.rules.boons import add
from patterns.rules.dice import Die, default_die, read_die
from patterns.rules.kinds import ANNEX_TYPES, SPECIAL, SUPER
from patterns.rules.pattern import Annex, Pattern
from patterns.rules.sizes import group_size


@dataclass(slots=True)
class Knot:
    """An Annex, worked out. `field` is its place in the Pattern, and `boons` are its parts', by role."""

    annex: Annex
    field: str
    label: str
    rank: int
    boons: dict[str, list[int]]
    boon: int
    die: Die

    @property
    def cost(self) -> int:
        if self.rank == SPECIAL:
            return self.boon
        perks, drawbacks = sum(self.boons["nimbed"]), sum(self.boons["umbral"])
        return max(0, self.boon + perks - drawbacks + len(self.annex.proficiencies))


def _boon(annex: Annex, boons: dict[str, list[int]], pattern: Pattern) -> int:
    if annex.type == "size":
        return annex.size or 0
    if annex.type == "pact":
        size = group_size(annex.members).chi if annex.members else annex.size or 0
        return max(size, annex.leader_boon or 0)
    if annex.type == "personality":
        return add([*boons["persona"], *boons["core"], *(hitch.boon for hitch in pattern.hitches)])
    pair = boons["root"] + boons["channel"]
    return add(([sum(pair)] if ANNEX_TYPES[annex.type].rank == SUPER else pair) + boons["umbral"])


def _knot(pattern: Pattern, annex: Annex, number: int) -> Knot:
    boons = defaultdict(list)
    for proficiency in annex.proficiencies:
        boons[proficiency.role].append(pattern.boon_of(proficiency))
    boon = _boon(annex, boons, pattern)
    return Knot(
        annex,
        f"annexes.{number - 1}" if number else "master_annex",
        annex.name or (f"Annex {number}" if number else "Master Annex"),
        ANNEX_TYPES[annex.type].rank,
        boons,
        boon,
        read_die(annex.die) if annex.die else default_die(boon),
    )


def knots_of(pattern: Pattern) -> list[Knot]:
    """The Master comes first."""
    return [_knot(pattern, annex, number) for number, annex in enumerate(pattern.all_annexes)]
