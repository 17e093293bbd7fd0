"""An Annex's die."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from patterns.rules.boons import reduce, value

MOST_DICE = MOST_SIDES = LARGEST_MODIFIER = 100

_NOTATION = re.compile(r"([0-9]{0,3})d([0-9]{1,3})([+-][0-9]{1,3})?")

_DEFAULTS = """
    1:1d2-1 2:1d3-1 3:1d2 4:1d4-1 5:1d3 6:3d2-2 7:1d4 8:1d5 9:2d4-2 10:1d6 11:1d8-1 12:2d5-2 13:2d4-1
    14:1d4+2 15:1d8 16:1d3+3 17:2d4 18:2d6-2 19:1d8+1 20:1d10 21:2d4+1 22:4d4-4 23:2d6-1 24:1d12
    25:1d10+1 26:2d6 27:3d5-2 28:2d8-2 29:1d6+4 30:1d12+1 31:3d4 32:2d4+3 33:2d8-1 34:2d6+1 35:1d8+4
    36:1d10+3 37:3d6-2 38:2d8 39:2d6+2 40:3d3+3 41:1d12+3 42:3d6-1 43:1d10+4 44:5d4-3 45:2d10-1 46:2d8+1
    47:2d6+3 48:1d12+4 49:1d10+5 50:3d6 51:4d6-3 52:2d10 53:2d8+2 54:2d6+4 55:3d6+1 56:1d12+5 57:3d4+4
    58:3d8-2 59:2d8+3 60:2d10+1 61:4d6-2 62:5d4 63:5d2+5 64:3d6+2 65:5d6-5 66:2d10+2 67:2d12 68:3d5+4
    69:4d4+3 70:3d6+3 71:3d8 72:7d2+3 73:3d10-3 74:2d10+3 75:2d8+5 76:4d8-4 77:4d6 78:2d12+1 79:3d8+1
    80:5d6-3 81:5d4+2 82:3d6+4 83:4d4+5 84:4d6+1 85:2d10+4 86:6d4 87:3d8+2 88:5d6-2 89:3d6+5 90:5d4+3
    91:7d2+5 92:4d6+2 96:3d10 101:4d6+3 109:5d6 113:4d8 123:4d8+1 131:4d8+2 146:6d6 158:4d10 160:5d8
    183:7d6 203:4d10+4 221:6d8 228:5d10 283:7d8 311:6d10 400:7d10
"""


@dataclass(frozen=True, slots=True)
class Die:
    count: int
    sides: int
    modifier: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self.modifier:+}".removesuffix("+0")

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.modifier

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.modifier

    def roll(self, rng: Random) -> list[int]:
        return [rng.randint(1, self.sides) for _ in range(self.count)]


NO_DIE = Die(0, 0)


@lru_cache(maxsize=1024)
def read_die(text: str) -> Die:
    written = _NOTATION.fullmatch("".join(text.lower().replace("−", "-").replace("–", "-").split()))
    if not written:
        raise ValueError("write a die like 1d8 or 2d10-1")
    die = Die(int(written[1] or 1), int(written[2]), int(written[3] or 0))
    if not (1 <= die.count <= MOST_DICE and 2 <= die.sides <= MOST_SIDES):
        raise ValueError(f"a die is 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides")
    if abs(die.modifier) > LARGEST_MODIFIER or die.highest < 1:
        raise ValueError(f"a die adds or takes at most {LARGEST_MODIFIER}, and can roll at least 1")
    return die


DEFAULT_DICE = {int(boon): read_die(die) for boon, die in (row.split(":") for row in _DEFAULTS.split())}
_LISTED = list(DEFAULT_DICE)


def highest_mean(boon: int) -> float:
    """The largest multiple of a half whose Value is within the Boon."""
    whole = reduce(boon)
    return whole + 0.5 if value(whole + 0.5) <= boon else whole


def default_die(boon: int) -> Die:
    if boon == 0:
        return NO_DIE
    if boon <= _LISTED[-1]:
        return DEFAULT_DICE[_LISTED[bisect_right(_LISTED, boon) - 1]]
    count, rest = divmod(highest_mean(boon), Die(1, 10).mean)
    return Die(int(count), 10, int(rest))
