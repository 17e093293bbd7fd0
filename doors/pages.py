"""Cursor pages. A page costs the same wherever it is in the list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from django.db.models import Model, QuerySet
from pydantic import Field

from doors.shapes import Id

Row = TypeVar("Row", bound=Model)
Result = TypeVar("Result")

PAGE_SIZE = 50
LONGEST_PAGE = 500

After = Annotated[Id | None, Field(description="The `cursor` of the page before.")]
Limit = Annotated[int, Field(ge=1, le=LONGEST_PAGE, description="The most results to give.")]


@dataclass(slots=True)
class Page(Generic[Result]):
    results: list[Result]
    cursor: str | None
    """Pass it as `after` for the next page. Null on the last page."""
    next: str | None = None
    """In REST, the address of the next page."""


def page(
    rows: QuerySet[Row],
    show: Callable[[Row], Result],
    after: str | int | None,
    limit: int,
    order: str = "-pk",
) -> Page[Result]:
    """`order` names a unique field. By default, the newest come first."""
    key = order.removeprefix("-")
    if after is not None:
        rows = rows.filter(**{f"{key}__{'gt' if key == order else 'lt'}": after})
    found = list(rows.order_by(order)[: limit + 1])
    cursor = str(getattr(found[limit - 1], key)) if len(found) > limit else None
    return Page([show(row) for row in found[:limit]], cursor)
