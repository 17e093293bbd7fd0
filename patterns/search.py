"""Finding Patterns in a library, by their words and by filters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Annotated

from doors.problems import Malformed
from doors.shapes import OptionalLine, Shape
from patterns.models import Library, Posting
from patterns.rules.annexes import knots_of
from patterns.rules.kinds import TIERS
from patterns.rules.names import Named
from patterns.rules.pattern import (
    AgeName,
    AnnexTypeName,
    CommonalityName,
    CreatorName,
    FacetName,
    KindName,
    Pattern,
    StateName,
)
from patterns.rules.stored_chi import stored_in
from play.bitmaps import Bitmaps, Change

LONGEST_WORD = 20
MOST_WORDS = 12
_INDEX = Bitmaps(Posting, "library_id")
_EVERY_PATTERN = "*"

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Kana and ideographs: each is a word.
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")

TierName = Annotated[str, Named("a tier", TIERS)]


class Search(Shape):
    q: OptionalLine = ""
    kind: KindName | None = None
    incarna: FacetName | None = None
    master: AnnexTypeName | None = None
    tier: TierName | None = None
    creator: CreatorName | None = None
    commonality: CommonalityName | None = None
    state: StateName | None = None
    age: AgeName | None = None


def _words(text: str) -> set[str]:
    plain = unicodedata.normalize("NFKD", text).casefold()
    if not plain.isascii():
        plain = "".join(each for each in plain if not unicodedata.category(each).startswith("M"))
    return {word[:LONGEST_WORD] for word in _WORD.findall(plain)}


def _filters(search: Search) -> set[str]:
    return {f"{name}={value}" for name, value in search if value and name != "q"}


def terms_of(pattern: Pattern) -> set[str]:
    return listing_terms(pattern) | inner_words(pattern)


def inner_words(pattern: Pattern) -> set[str]:
    """Those of its description and of its parts' names, which are found only whole."""
    names = [annex.name for annex in pattern.all_annexes]
    names += [each.name for annex in pattern.all_annexes for each in annex.proficiencies]
    names += [hitch.name for hitch in pattern.hitches] + [held.name for held in pattern.edges]
    return _words(" ".join([pattern.description, *names]))


def listing_terms(pattern: Pattern) -> set[str]:
    """What lists and filters it. A word of its name is found by its first letters."""
    filters = Search.model_construct(
        kind=pattern.kind,
        incarna=pattern.incarna_facet,
        master=pattern.master_annex.type,
        tier=stored_in(pattern, knots_of(pattern)).tier if pattern.stored_halves else None,
        creator=pattern.creator,
        commonality=pattern.commonality,
        state=pattern.state,
        age=pattern.age,
    )
    beginnings = {word[: end + 1] for word in _words(pattern.name) for end in range(len(word))}
    return {_EVERY_PATTERN} | _filters(filters) | beginnings


def reindex(library: Library, changes: Iterable[Change]) -> None:
    """The caller holds the library's lock."""
    _INDEX.change(library.pk, changes)


def places(library_id: str, search: Search, before: int | None) -> Iterator[int]:
    """The places that match, newest first."""
    words = _words(search.q)
    if len(words) > MOST_WORDS:
        raise Malformed(f"A search can have at most {MOST_WORDS} words.")
    if search.q and not words:
        return iter(())
    return _INDEX.places(library_id, words | _filters(search) or {_EVERY_PATTERN}, before)
