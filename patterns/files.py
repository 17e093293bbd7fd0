"""Patterns as a JSON file."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from django.db import connection
from django.db.models import F, Func, IntegerField, QuerySet, TextField
from django.db.models.functions import Cast
from pydantic import Field, model_validator

from accounts.models import User
from doors.bodies import MIB
from doors.imports import InPieces
from doors.shapes import Id, Shape
from patterns import reading
from patterns.models import StoredPattern
from patterns.rules.pattern import Pattern
from patterns.services import libraries

MOST_IN_A_FILE = 500
FILE_BYTES = 8 * MIB
"""As they are stored. The console's indentation can triple that, and the file is still one to import."""


class PatternFile(Shape):
    """An import also takes one bare Pattern, or a list of them."""

    format: Literal["trionfi-t13-1"] = "trionfi-t13-1"
    patterns: Annotated[
        list[Pattern], Field(max_length=MOST_IN_A_FILE, fail_fast=True), InPieces(may_be_bare=True)
    ]
    """Oldest first."""
    cursor: Id | None = None
    """If an export left Patterns out, pass this as `after` for the next file."""

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, given: object) -> object:
        if isinstance(given, dict) and "master_annex" in given:
            return {"patterns": [given]}
        return {"patterns": given} if isinstance(given, list) else given


def export_library(user: User, campaign_id: str | None, after: str | None) -> PatternFile:
    rows = _newest_first(libraries.library_id(user, campaign_id), campaign_id, reading.cursor_number(after))
    sizes = list(_sizes(rows)[: MOST_IN_A_FILE + 1])
    last = next(_ends(sizes), None)
    places = [place for place, _ in sizes if last is None or place >= last]
    bodies = rows.filter(position__in=places).values_list("body", flat=True)
    patterns = [Pattern.model_validate(body) for body in bodies]
    return PatternFile(patterns=patterns[::-1], cursor=None if last is None else str(last))


def cursors(library_id: str, campaign_id: str | None = None) -> list[str | None]:
    """The `after` of each file of a library's export."""
    sizes = _sizes(_newest_first(library_id, campaign_id))
    return [None, *map(str, _ends(sizes))] if sizes else []


def _newest_first(library_id: str, campaign_id: str | None, before: int | None = None) -> QuerySet[Any]:
    shelf, place = reading.library_columns(campaign_id)
    rows = StoredPattern.objects.filter(**{shelf: library_id}).annotate(position=F(place))
    return (rows if before is None else rows.filter(position__lt=before)).order_by("-position")


def _sizes(rows: QuerySet[Any]) -> QuerySet[Any, tuple[int, int]]:
    length = "OCTET_LENGTH" if connection.vendor == "postgresql" else "LENGTH"  # SQLite's JSON is ASCII.
    return rows.values_list(
        "position", Func(Cast("body", TextField()), function=length, output_field=IntegerField())
    )


def _ends(sizes: Iterable[tuple[int, int]]) -> Iterator[int]:
    """The place of the last Pattern in each file but the last."""
    count = held = last = 0
    for place, size in sizes:
        if count == MOST_IN_A_FILE or (count and held + size > FILE_BYTES):
            yield last
            count = held = 0
        count, held, last = count + 1, held + size, place
