"""Runs ordinary Django code on the event loop, in greenlets that step aside while they wait for Postgres.

Handing a move to a thread and back costs more than its rules do. Work for a fiber must be brief, wait for
nothing but the database, and hold no `threading` lock while it does.
"""

import asyncio
import os
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from django.db import connections
from greenlet import getcurrent, greenlet

from doors.connections import adopt
from doors.postgres.yielding import YieldingDatabase, step_aside
from doors.threads import Threads, Work, outcome

Result = TypeVar("Result")


class Fibers:
    """As with `Threads`, each has a database connection of its own, which it opens when first needed."""

    def __init__(self, count: int) -> None:
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Its check is for queries that would block the loop.
        self._idle = [greenlet(self._keep_working) for _ in range(count)]
        self._work: deque[Work] = deque()

    def run(self, function: Callable[..., Result], *arguments: Any) -> asyncio.Future[Result]:
        """Call it from the loop, and never from a fiber."""
        future = asyncio.get_running_loop().create_future()
        self._work.append((future, function, arguments))
        if self._idle:
            self._idle.pop().switch()
        return future

    def _keep_working(self) -> None:
        adopt(YieldingDatabase(connections.settings["default"]))
        while True:
            while self._work:
                outcome(*self._work.popleft())()
            self._idle.append(getcurrent())
            step_aside()


def for_brief_work(count: int, name: str) -> Fibers | Threads:
    """SQLite cannot be waited for without blocking."""
    return Fibers(count) if connections["default"].vendor == "postgresql" else Threads(count, name)
