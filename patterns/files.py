"""Patterns as a JSON file."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from accounts.models import User
from doors.imports import InPieces
from doors.shapes import Id, Shape
from patterns import reading
from patterns.rules.pattern import Pattern
from patterns.search import Search, places

MOST_IN_A_FILE = 500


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
    found = reading.find(user, campaign_id, Search(), after, MOST_IN_A_FILE)
    return PatternFile(patterns=[row.parsed for row in reversed(found.results)], cursor=found.cursor)


def cursors(library_id: str) -> list[str | None]:
    """The `after` of each file of a library's export."""
    held = list(places(library_id, Search(), None))
    return [str(held[first - 1]) if first else None for first in range(0, len(held), MOST_IN_A_FILE)]
