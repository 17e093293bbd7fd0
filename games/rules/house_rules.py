"""What a group may decide for itself."""

from typing import Annotated

from pydantic import Field

from characters.rules.starting import StartingNumbers
from doors.shapes import Line, OptionalLine, Shape
from tarot.cards import Card


class CardMeaning(Shape):
    card: Card
    upright: Line
    reversed: OptionalLine = ""


class HouseRules(Shape):
    decks: Annotated[int, Field(ge=2, le=6)] | None = None
    """Decks in the shoe, from the next session. The book has 2, 3, 3 or 4 for 3, 4, 5 or 6 players."""
    starting_numbers: StartingNumbers | None = None
    """The group's own numbers for new characters, in place of the book's."""
    meanings: Annotated[tuple[CardMeaning, ...], Field(max_length=len(Card))] = ()
    """The group's own senses for cards."""
