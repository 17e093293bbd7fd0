"""What a new character has to spend: the book's numbers, or a group's own."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from doors.shapes import Shape

STARTING_CAP = 2
BROAD_PRICE = 2
"""Pool points for a broad Background Element, and for each point of a broad Motivation."""

_Pool = Annotated[int, Field(ge=0, le=100)]


class StartingNumbers(Shape):
    """A group's own numbers for new characters. Whatever is left out is as the book has it."""

    level: Literal["experienced", "potential"] | None = None
    """The starting level that everyone takes. If left out, each player chooses."""
    character_points: Annotated[int, Field(ge=-60, le=200)] | None = None
    motivation_pool: _Pool | None = None
    background_pool: _Pool | None = None
    concession_points: _Pool | None = None
    broad_motivations: bool = False
    """Allows broad Motivations, at two pool points for each point."""
    broad_background: bool = False
    """Allows each character one broad Background Element, for two pool points."""
    alchemy_required: bool = True
    """In Star, Moon, and Cross, every character knows some alchemy. Turn it off for another setting."""


@dataclass(frozen=True, slots=True)
class PointPools:
    character_points: int
    motivation_pool: int
    background_pool: int
    concession_points: int

    def under(self, numbers: StartingNumbers) -> "PointPools":
        def chosen(own: int | None, book: int) -> int:
            return book if own is None else own

        return PointPools(
            chosen(numbers.character_points, self.character_points),
            chosen(numbers.motivation_pool, self.motivation_pool),
            chosen(numbers.background_pool, self.background_pool),
            chosen(numbers.concession_points, self.concession_points),
        )


LEVELS = {"experienced": PointPools(10, 3, 6, 3), "potential": PointPools(4, 1, 4, 2)}
