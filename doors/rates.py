"""Rate limits, counted in fixed windows."""

import math
import threading
import time
from collections import Counter
from dataclasses import dataclass

from django.conf import settings

from doors.problems import TooMany


def scaled(limit: int) -> int:
    return math.ceil(limit * float(settings.RATE_LIMIT_FACTOR))


@dataclass(frozen=True, slots=True)
class Allowance:
    limit: int
    remaining: int
    resets_in: int


class Rate:
    def __init__(self, what: str, most: int, seconds: int) -> None:
        self.what = what
        self.most = most
        self.seconds = seconds
        self._lock = threading.Lock()
        self._window = 0
        self._spent: Counter[str] = Counter()

    def spend(self, key: str) -> Allowance:
        window, elapsed = divmod(int(time.time()), self.seconds)
        limit, resets_in = scaled(self.most), self.seconds - elapsed
        with self._lock:
            if window != self._window:
                self._window, self._spent = window, Counter()
            if self._spent[key] >= limit:
                raise TooMany(
                    f"Too many {self.what}: the limit is {limit} in {self.seconds} seconds. "
                    f"Try again in {resets_in} seconds.",
                    retry_after=resets_in,
                )
            self._spent[key] += 1
            return Allowance(limit, limit - self._spent[key], resets_in)

    def refund(self, key: str) -> None:
        with self._lock:
            self._spent[key] = max(0, self._spent[key] - 1)
