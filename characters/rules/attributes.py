"""The attribute table: what a rating in a suit lets a player draw, keep and buy."""

from dataclasses import dataclass

from tarot.cards import KING, KNIGHT, PAGE, QUEEN, rank_name


@dataclass(frozen=True, slots=True)
class Ranges:
    free_to: int
    """The highest rank that costs nothing to buy from the kitty."""
    minimum_cards: int
    """With fewer of the suit in hand, the player may draw to it."""
    lowest: int
    """A card below this rank may be refused."""
    highest: int
    """A card above this rank must be refused."""

    @property
    def card_range(self) -> str:
        if self.highest < KING:
            return f"up to {rank_name(self.highest)}"
        return f"{rank_name(self.lowest)} and up" if self.lowest > 1 else "any"

    @property
    def free_range(self) -> str:
        return f"up to {rank_name(self.free_to)}"


_TABLE = {
    -6: Ranges(1, 0, 1, 5),
    -5: Ranges(2, 0, 1, 6),
    -4: Ranges(3, 0, 1, 7),
    -3: Ranges(4, 0, 1, 8),
    -2: Ranges(5, 0, 1, 9),
    -1: Ranges(6, 0, 1, 10),
    0: Ranges(7, 0, 1, PAGE),
    1: Ranges(7, 1, 1, KNIGHT),
    2: Ranges(8, 1, 1, QUEEN),
    3: Ranges(8, 2, 1, KING),
    4: Ranges(9, 2, 2, KING),
    5: Ranges(9, 3, 3, KING),
    6: Ranges(10, 4, 3, KING),
    7: Ranges(PAGE, 4, 4, KING),
    8: Ranges(PAGE, 5, 5, KING),
    9: Ranges(KNIGHT, 5, 6, KING),
    10: Ranges(KNIGHT, 6, 7, KING),
}
LOWEST_RATING, _LAST_ROW = min(_TABLE), max(_TABLE)

SKILL_RANGES = (4, 6, 8, 10, PAGE, KNIGHT, QUEEN, KING)
"""By the points in an Amber skill, the highest rank that a card counts as."""


def ranges(rating: int) -> Ranges:
    """Above the last row, each full two points add one to each column."""
    if rating <= _LAST_ROW:
        return _TABLE[max(rating, LOWEST_RATING)]
    last, extra = _TABLE[_LAST_ROW], (rating - _LAST_ROW) // 2
    return Ranges(
        min(last.free_to + extra, KING), last.minimum_cards + extra, min(last.lowest + extra, KING), KING
    )
