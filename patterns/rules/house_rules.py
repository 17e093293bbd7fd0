from typing import Annotated

from pydantic import Field, field_validator

from doors.shapes import Shape
from patterns.rules.kinds import BOOK_COSTS
from patterns.rules.names import Named

SKILL_CAPS = ("by-creator", "ruins", "banes", "boons", "none")
NIMBED_ALLOWANCES = ("two", "one", "value")
MODIFIERS = ("commonality", "state", "age")
HIGHEST_TYPE_COST = 1000


class TypeCost(Shape):
    type: Annotated[str, Named("a type with a Type Cost", BOOK_COSTS)]
    chi: Annotated[int, Field(ge=0, le=HIGHEST_TYPE_COST)]


class PatternRules(Shape):
    """A Referee's house rules. The defaults are the book's."""

    type_costs: Annotated[list[TypeCost], Field(max_length=len(BOOK_COSTS))] = []
    """Those that differ from the book's."""
    skill_cap: Annotated[str, Named("a Skill cap", SKILL_CAPS)] = "by-creator"
    """The largest Hitch's Boon Reduced twice (`ruins`), Reduced (`banes`) or whole (`boons`)."""
    nimbed_allowance: Annotated[str, Named("a Nimbed allowance", NIMBED_ALLOWANCES)] = "two"
    """Two Nimbeds for each Umbral, one, or the Value of the number of Umbrals."""
    modifiers: Annotated[list[Annotated[str, Named("a modifier", MODIFIERS)]], Field(max_length=3)] = list(
        MODIFIERS
    )
    """Those that change a price."""
    locations_age: bool = False
    """Whether Age changes the price of a Location."""

    @field_validator("type_costs")
    @classmethod
    def _one_cost_each(cls, costs: list[TypeCost]) -> list[TypeCost]:
        if len({each.type for each in costs}) < len(costs):
            raise ValueError("give each type one cost")
        return costs

    def type_cost(self, slug: str) -> int:
        return next((each.chi for each in self.type_costs if each.type == slug), BOOK_COSTS[slug])


BY_THE_BOOK = PatternRules()
