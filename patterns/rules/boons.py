"""The arithmetic of Boons."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import lru_cache

_EXACT_AS_A_FLOAT = 3000


@lru_cache(maxsize=8192)
def value(boon: float) -> int:
    """The Boon, times two to the power of its cube root, rounded half up."""
    if boon <= _EXACT_AS_A_FLOAT:
        return math.floor(boon * math.exp2(math.cbrt(boon)) + 0.5)
    with localcontext(prec=30 + int(math.cbrt(boon)) // 3):
        exact = Decimal(boon) * 2 ** (Decimal(boon) ** (Decimal(1) / 3))
        return int(exact.to_integral_value(ROUND_HALF_UP))


@lru_cache(maxsize=8192)
def up(total: int) -> int:
    """The smallest Boon whose Value reaches the total."""
    enough = 1
    while value(enough) < total:
        enough *= 2
    return bisect_left(range(enough), total, key=value)


def reduce(number: int) -> int:
    """The largest Boon whose Value is within the number."""
    return up(number + 1) - 1


def score(boon: int) -> int:
    return reduce(boon)


def draw(boon: int) -> int:
    return reduce(reduce(boon))


def add(boons: Iterable[int]) -> int:
    return up(sum(map(value, boons)))
