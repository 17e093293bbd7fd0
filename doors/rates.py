"""Rate limits, counted in fixed windows and shared between processes through the database.

A process reports what it has counted for a key each time that comes to a fiftieth of the limit. So a small
limit is exact, a large one is passed by at most 2% for each process, and few moves pay for a round trip.
"""

import hashlib
import ipaddress
import math
import threading
import time
from collections import defaultdict
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest

from doors.prepared import fetch_one
from doors.problems import TooMany

REPORTS_IN_A_LIMIT = 50

_REPORT = """
    INSERT INTO doors_tally (key, spent, ends) VALUES (%s, %s, %s)
    ON CONFLICT (key) DO UPDATE SET spent = doors_tally.spent + excluded.spent
    RETURNING spent
"""


def scaled(limit: int) -> int:
    return math.ceil(limit * float(settings.RATE_LIMIT_FACTOR))


def address_of(request: HttpRequest) -> str:
    """An IPv6 subscriber holds a whole /64, so that counts as one address."""
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address:
        return address
    try:
        mapped = ipaddress.IPv6Address(address).ipv4_mapped
        return str(mapped or ipaddress.IPv6Network((address, 64), strict=False))
    except ValueError:
        return address


@dataclass(frozen=True, slots=True)
class Allowance:
    limit: int
    remaining: int
    resets_in: int


@dataclass(slots=True)
class _Count:
    spent: int = 0
    unreported: int = 0


class Rate:
    def __init__(self, what: str, most: int, seconds: int) -> None:
        self.what = what
        self.most = most
        self.seconds = seconds
        self._lock = threading.Lock()
        self._window = 0
        self._counts: defaultdict[str, _Count] = defaultdict(_Count)

    def spend(self, key: str) -> Allowance:
        window, elapsed = divmod(int(time.time()), self.seconds)
        limit, resets_in = scaled(self.most), self.seconds - elapsed
        spent = self._add(key, 1, window, limit)
        if spent > limit:
            raise TooMany(
                f"Too many {self.what}: the limit is {limit} in {self.seconds} seconds. "
                f"Try again in {resets_in} seconds.",
                retry_after=resets_in,
            )
        return Allowance(limit, limit - spent, resets_in)

    def refund(self, key: str) -> None:
        self._add(key, -1, int(time.time()) // self.seconds, scaled(self.most))

    def _add(self, key: str, amount: int, window: int, limit: int) -> int:
        with self._lock:
            if window != self._window:
                self._window, self._counts = window, defaultdict(_Count)
            count = self._counts[key]
            spent = count.spent + amount
            if spent < 0 or (spent > limit and amount > 0):
                return spent
            count.spent = spent
            count.unreported += amount
            if abs(count.unreported) < limit // REPORTS_IN_A_LIMIT:
                return spent
            unreported, count.unreported = count.unreported, 0
        everywhere = self._report(key, unreported, window)
        with self._lock:
            count.spent = max(count.spent, everywhere)
        return max(spent, everywhere)

    def _report(self, key: str, amount: int, window: int) -> int:
        name = hashlib.sha256(f"{self.what} {window} {key}".encode()).hexdigest()
        row = fetch_one(_REPORT, (name, amount, (window + 1) * self.seconds))
        assert row is not None
        return int(row[0])
