"""Making a file's Patterns ready to store, while no lock is held."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import zstandard

from doors.ids import new_id
from doors.receipts import beforehand
from patterns import search
from patterns.rules.pattern import Pattern

WORDS_INDEXED_AT_ONCE = 100_000


@dataclass(slots=True)
class Arrival:
    id: str
    name: str
    packed: bytes
    terms: set[str]
    is_indexed: bool
    """If not, `terms` lacks its inner words."""
    balance: dict[str, int]

    @property
    def body(self) -> str:
        return zstandard.decompress(self.packed).decode()


@dataclass(frozen=True, slots=True)
class _File:
    """`beforehand` knows a step by its arguments, and a list has no hash."""

    identity: int
    patterns: Sequence[Pattern] = field(compare=False)


def prepared(patterns: Sequence[Pattern]) -> list[Arrival]:
    return beforehand(_prepared, _File(id(patterns), patterns))


def _prepared(file: _File) -> list[Arrival]:
    arrivals, room = [], WORDS_INDEXED_AT_ONCE
    for pattern in file.patterns:
        words = search.inner_words(pattern) if room >= 0 else set()
        room -= len(words)
        body = zstandard.compress(json.dumps(pattern.model_dump(mode="json")).encode(), 1)
        terms = search.listing_terms(pattern) | (words if room >= 0 else set())
        balance = {"chi": pattern.stored_chi, "yin": pattern.stored_yin, "yang": pattern.stored_yang}
        arrivals.append(Arrival(new_id(), pattern.name, body, terms, room >= 0, balance))
    return arrivals
