"""Stored Patterns, as their readers see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice

from accounts.models import User
from characters.services import visible_character
from doors import wire
from doors.pages import Page, page
from doors.problems import Malformed
from patterns import search
from patterns.models import LedgerEntry, StoredPattern
from patterns.rules.house_rules import PatternRules
from patterns.rules.pattern import Pattern
from patterns.rules.review import PatternReview, review
from patterns.services import libraries

REVIEWS_KEPT = 500
LONGEST_KEPT = 8000
"""In bytes of JSON, so that the reviews kept take little memory."""


@dataclass(slots=True)
class PatternView:
    id: str
    version: int
    owner: str
    """A user's id."""
    campaign: str | None
    """The campaign that it is shared with, whose house rules price it."""
    character: str | None
    """The character who holds it."""
    pattern: Pattern
    review: PatternReview


@dataclass(slots=True)
class LedgerLine:
    version: int
    type: str
    text: str
    note: str
    user: str | None
    """The username of whoever made the change."""
    chi: int
    yin: int
    yang: int
    at: datetime


@lru_cache(maxsize=REVIEWS_KEPT)
def _reviewed(body: bytes, rules: str) -> tuple[Pattern, PatternReview]:
    """The key is all that a review follows from, so none is ever out of date."""
    pattern = Pattern.model_validate_json(body)
    return pattern, review(pattern, PatternRules.model_validate_json(rules))


def _view(stored: StoredPattern, rules: str) -> PatternView:
    body = wire.encode(stored.body)
    reviewed = _reviewed if len(body) + len(rules) <= LONGEST_KEPT else _reviewed.__wrapped__
    return PatternView(
        stored.pk,
        stored.version,
        stored.owner_id,
        stored.campaign_id,
        stored.holder_id,
        *reviewed(body, rules),
    )


def views_of(rows: Sequence[StoredPattern]) -> list[PatternView]:
    rules = libraries.rules_of({row.priced_by for row in rows})
    written = {library: each.model_dump_json() for library, each in rules.items()}
    return [_view(row, written[row.priced_by]) for row in rows]


def view_of(stored: StoredPattern) -> PatternView:
    return views_of([stored])[0]


def with_views(found: Page[StoredPattern]) -> Page[PatternView]:
    return Page(views_of(found.results), found.cursor)


def cursor_number(cursor: str | None) -> int | None:
    if cursor is not None and not (cursor.isascii() and cursor.isdecimal() and len(cursor) < 10):
        raise Malformed("`after` takes the `cursor` of the page before.")
    return None if cursor is None else int(cursor)


def library_columns(campaign_id: str | None) -> tuple[str, str]:
    """The columns that name a Pattern's library and its place there: a campaign's, or else its owner's."""
    return ("campaign", "shared_place") if campaign_id else ("owner", "place")


def find(
    user: User, campaign_id: str | None, wanted: search.Search, after: str | None, limit: int
) -> Page[StoredPattern]:
    """In the user's own library, or in a campaign's."""
    library = libraries.library_id(user, campaign_id)
    places = list(islice(search.places(library, wanted, cursor_number(after)), limit + 1))
    shelf, place = library_columns(campaign_id)
    rows = StoredPattern.objects.filter(**{shelf: library, f"{place}__in": places[:limit]})
    return Page(list(rows.order_by(f"-{place}")), str(places[limit - 1]) if len(places) > limit else None)


def held_by(user: User, character_id: str, after: str | None, limit: int) -> Page[StoredPattern]:
    rows = StoredPattern.objects.visible_to(user).filter(holder=visible_character(user, character_id))
    return page(rows, lambda row: row, after, limit)


def _line(entry: LedgerEntry) -> LedgerLine:
    user = entry.user.username if entry.user else None
    return LedgerLine(
        entry.version, entry.type, entry.text, entry.note, user, entry.chi, entry.yin, entry.yang, entry.at
    )


def ledger_of(stored: StoredPattern, after: str | None, limit: int) -> Page[LedgerLine]:
    return page(stored.ledger.select_related("user"), _line, cursor_number(after), limit, "-version")


def given_to(user: User, limit: int) -> Page[StoredPattern]:
    """What others have given to the user's characters."""
    rows = StoredPattern.objects.filter(holder__owner=user).exclude(owner=user)
    return page(rows, lambda row: row, None, limit)
