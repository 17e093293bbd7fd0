"""Plays tables at once, each as fast as its moves come back. Both servers are driven by this code."""

import asyncio
import statistics
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil

SEATS = 4
TABLES = 16
YOUNG = 50
WORDS = "She steps into the lamplight."


class Table(ABC):
    """Four live clients, each of which is pushed its own view after every move."""

    def __init__(self) -> None:
        self.versions = [-1] * SEATS
        self._awaited = 0
        self._arrival: asyncio.Future[None] | None = None

    @abstractmethod
    async def move(self) -> str:
        """Makes a move, waits until every seat has it, and gives its type."""

    @abstractmethod
    def close(self) -> None: ...

    async def until_ready(self) -> None:  # noqa: B027 - the peer's tables are always ready
        """Waits until some seat has a move."""

    async def until_stored(self) -> None:  # noqa: B027 - ours announces only what it has stored
        """Waits until the last move is committed."""

    def received(self, seat: int, version: int) -> None:
        self.versions[seat] = version
        if self._arrival and not self._arrival.done() and min(self.versions) >= self._awaited:
            self._arrival.set_result(None)

    async def arrival(self, version: int) -> None:
        if min(self.versions) < version:
            self._awaited, self._arrival = version, asyncio.get_running_loop().create_future()
            await self._arrival


@dataclass
class Round:
    seconds: float
    waits: list[tuple[str, float]]
    """For each move: its type, and the milliseconds until every seat had it."""
    cpu: dict[str, float]
    """Milliseconds a move, by who spent them."""

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds


def percentile(rounds: Sequence[Round], rank: int) -> float:
    return statistics.quantiles([wait for one in rounds for _, wait in one.waits], n=100)[rank - 1]


def family(roots: Sequence[psutil.Process]) -> list[psutil.Process]:
    return [process for root in roots for process in (root, *root.children(recursive=True))]


def _cpu_seconds(roots: Sequence[psutil.Process]) -> float:
    total = 0.0
    for process in family(roots):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # Its own, and that of children that have ended.
    return total


async def play(
    tables: Sequence[Table], moves: int, spenders: dict[str, list[psutil.Process]], pause: float = 0
) -> Round:
    waits: list[tuple[str, float]] = []

    async def play_one(table: Table) -> None:
        for _ in range(moves):
            await table.until_ready()
            sent = time.perf_counter()
            waits.append((await table.move(), (time.perf_counter() - sent) * 1000))
            if pause:
                await asyncio.sleep(pause)

    before = {name: _cpu_seconds(roots) for name, roots in spenders.items()}
    own, started = time.process_time(), time.perf_counter()
    async with asyncio.timeout(60 + moves):
        await asyncio.gather(*map(play_one, tables))
        for table in tables:
            await table.until_stored()
    seconds, own = time.perf_counter() - started, time.process_time() - own
    cpu = {name: _cpu_seconds(roots) - before[name] for name, roots in spenders.items()} | {"generator": own}
    return Round(seconds, waits, {name: spent * 1000 / len(waits) for name, spent in cpu.items()})


def resident_bytes(roots: Sequence[psutil.Process]) -> int:
    return sum(process.memory_info().rss for process in family(roots))
