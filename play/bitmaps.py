"""A search index: for each term, a bitmap of the numbered places that have it.

A search ANDs a few bitmaps, so it costs the same whether its terms are common, rare, or common apart and
rare together. The databases' own text indexes cannot promise that for a page in order, and differ besides.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from django.db import connection
from django.db.models import Model, QuerySet

from doors import wire

BLOCK = 4096
_AT_ONCE = 1000

# A change may touch thousands of terms, and the ORM would spend most of the time making objects for them.
_STORE = """
    INSERT INTO {table} ({owner}, block, term, bits) {rows}
    ON CONFLICT ({owner}, term, block) DO UPDATE SET bits = excluded.bits
"""
_FROM_JSON = "SELECT %s, %s, key, decode(value, 'hex') FROM json_each_text(%s::json)"

Change = tuple[int, set[str], set[str]]
"""A place, with its terms before and after."""


@dataclass(frozen=True, slots=True)
class Bitmaps:
    """`model` has the column `bits`, and its key is the column `owner`, `term` and `block`."""

    model: type[Model]
    owner: str

    def change(self, owner_id: str, changes: Iterable[Change]) -> None:
        """The caller holds a lock on the owner."""
        lost: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        gained: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for place, before, after in changes:
            block, bit = place // BLOCK, 1 << place % BLOCK
            for masks, terms in ((lost[block], before - after), (gained[block], after - before)):
                for term in terms:
                    masks[term] |= bit
        for block in gained:
            touched = iter(sorted({*lost[block], *gained[block]}))
            while batch := list(islice(touched, _AT_ONCE)):
                rows = self._rows(owner_id, batch).filter(block=block)
                held = {term: _number(bits) for term, bits in rows.values_list("term", "bits")}
                now = {term: held.get(term, 0) & ~lost[block][term] | gained[block][term] for term in batch}
                self._store(owner_id, block, {term: bits for term, bits in now.items() if bits})
                if emptied := [term for term in held if not now[term]]:
                    self._rows(owner_id, emptied).filter(block=block).delete()

    def places(self, owner_id: str, terms: Collection[str], before: int | None) -> Iterator[int]:
        """Those that have every term, highest first."""
        blocks = defaultdict(list)
        for block, bits in self._rows(owner_id, terms).values_list("block", "bits"):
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

    def _rows(self, owner_id: str, terms: Collection[str]) -> QuerySet[Model]:
        return self.model._default_manager.filter(**{self.owner: owner_id}, term__in=terms)

    def _store(self, owner_id: str, block: int, by_term: dict[str, int]) -> None:
        store = partial(_STORE.format, table=self.model._meta.db_table, owner=self.owner)
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":  # psycopg is slow to bind many parameters.
                in_hex = wire.encode({term: _bytes(bits).hex() for term, bits in by_term.items()})
                cursor.execute(store(rows=_FROM_JSON), (owner_id, block, in_hex.decode()))
            else:
                rows = [(owner_id, block, term, _bytes(bits)) for term, bits in by_term.items()]
                cursor.executemany(store(rows="VALUES (%s, %s, %s, %s)"), rows)


def _number(bits: bytes | memoryview) -> int:
    return int.from_bytes(bits, "little")


def _bytes(bits: int) -> bytes:
    return bits.to_bytes((bits.bit_length() + 7) // 8, "little")
