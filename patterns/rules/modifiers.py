"""Commonality, State and Age."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from patterns.rules.names import title

Unit = Literal["banal-tao", "intrepid-sway", "chi", "yarn"]


@dataclass(frozen=True, slots=True)
class CostModifier:
    slug: str
    about: str
    times: int = 1
    over: int = 1
    minus: int = 0
    reduces: bool = False
    unit: Unit | None = None
    """What a Commonality is paid in."""
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", title(self.slug))

    @property
    def factor(self) -> int | Fraction:
        return self.times if self.over == 1 else Fraction(self.times, self.over)

    @property
    def effect(self) -> str:
        if self.reduces:
            return "Reduced"
        if self.minus:
            return f"− {self.minus}"
        if self.unit not in (None, "chi"):
            return f"paid in {title(self.unit or '')}"
        return "no change" if self.factor == 1 else f"× {self.factor}"


def _table(*rows: CostModifier) -> dict[str, CostModifier]:
    return {row.slug: row for row in rows}


COMMONALITIES = _table(
    CostModifier("ubiquitous", "It lies all about, or one is born into it.", unit="banal-tao"),
    CostModifier("everyday", "Every household has several.", unit="intrepid-sway"),
    CostModifier("common", "Most people have one.", unit="chi"),
    CostModifier("uncommon", "Some people have one.", times=2, unit="chi"),
    CostModifier("rare", "More than one exists, but it is hard to come by.", times=3, unit="chi"),
    CostModifier("unique", "There is no other.", unit="yarn"),
)
STATES = _table(
    CostModifier("junk", "Thrown away, with a Mortal Wound or worse.", reduces=True),
    CostModifier("battered", "Near its end, with a Crippling Wound.", over=2),
    CostModifier("dirty", "Unreliable or disreputable, with a Maiming Wound.", minus=8),
    CostModifier("like-new", "Used and restored, with a Flesh Wound.", minus=5),
    CostModifier("pristine", "Unused and unharmed."),
    CostModifier("collectors-piece", "Flawless, and sought after for it.", times=4),
)
AGES = _table(
    CostModifier("ancient", "A survivor from another age.", over=2),
    CostModifier("old", "Worn by years of use.", times=2, over=3),
    CostModifier("not-new", "A few years behind."),
    CostModifier("last-season", "Only just superseded.", times=2),
    CostModifier("brand-new", "The best that is made today.", times=3),
    CostModifier("anachronistic", "Ahead of its time.", times=5),
)
