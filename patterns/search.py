"""A library's search index: for each word and each filter, a bitmap of the places that have it.

A search ANDs a few bitmaps, so it costs the same whether its terms are common, rare, or common apart and
rare together. The databases' own text indexes cannot promise that for a page in order, and differ besides.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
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

BLOCK = 4096
LONGEST_WORD = 20
MOST_WORDS = 12
_AT_ONCE = 500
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
    """A word of its name is found by its first letters, and any other word whole."""
    names = [annex.name for annex in pattern.all_annexes]
    names += [each.name for annex in pattern.all_annexes for each in annex.proficiencies]
    names += [hitch.name for hitch in pattern.hitches] + [held.name for held in pattern.edges]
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
    return {_EVERY_PATTERN} | _filters(filters) | beginnings | _words(" ".join([pattern.description, *names]))


def _number(bits: bytes | memoryview) -> int:
    return int.from_bytes(bits, "little")


def reindex(library: Library, changes: Iterable[tuple[int, set[str], set[str]]]) -> None:
    """Each change is a place, with its terms before and after. The caller holds the library's lock."""
    flips: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for place, before, after in changes:
        for term in before ^ after:
            flips[place // BLOCK][term] |= 1 << place % BLOCK
    for block, by_term in flips.items():
        terms = iter(by_term)
        while batch := list(islice(terms, _AT_ONCE)):
            rows = Posting.objects.filter(library=library, block=block, term__in=batch)
            held = {term: _number(bits) for term, bits in rows.values_list("term", "bits")}
            rows.delete()
            Posting.objects.bulk_create(
                Posting(library=library, term=term, block=block, bits=_bytes(bits))
                for term in batch
                if (bits := held.get(term, 0) ^ by_term[term])
            )


def _bytes(bits: int) -> bytes:
    return bits.to_bytes((bits.bit_length() + 7) // 8, "little")


def places(library_id: str, search: Search, before: int | None) -> Iterator[int]:
    """The places that match, newest first."""
    words = _words(search.q)
    if len(words) > MOST_WORDS:
        raise Malformed(f"A search can have at most {MOST_WORDS} words.")
    if search.q and not words:
        return
    terms = words | _filters(search) or {_EVERY_PATTERN}
    blocks = defaultdict(list)
    for block, bits in Posting.objects.filter(library=library_id, term__in=terms).values_list(
        "block", "bits"
    ):
        blocks[block].append(bits)
    for block in sorted(blocks, reverse=True):
        reach = BLOCK if before is None else min(BLOCK, max(0, before - block * BLOCK))
        matching = (1 << reach) - 1 if len(blocks[block]) == len(terms) else 0
        for bits in blocks[block] if matching else ():
            matching &= _number(bits)
        while matching:
            last = matching.bit_length() - 1
            matching ^= 1 << last
            yield block * BLOCK + last
