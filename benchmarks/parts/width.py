"""Every feature through each door, on a small and a large input, worst first."""

import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from statistics import median

from benchmarks.bench import Bench
from benchmarks.results import Result
from benchmarks.width import console, features, worlds

WORST, WORST_ON_SQLITE = 40, 15
BYTES_A_MILLISECOND = 50_000
"""What a job is allowed for the data that it takes and gives."""


async def run(bench: Bench) -> Result:
    taken: dict[tuple[str, str], dict[bool, tuple[float, int]]] = defaultdict(dict)
    failed: list[Sequence[str]] = []
    for is_large in (False, True):
        world = await worlds.build(bench, is_large=is_large)
        found = (console.pages(world), features.exports(world), features.api(world), console.forms(world))
        for feature in chain(*found, features.commands(bench.ours)):
            try:
                taken[feature.name, feature.door][is_large] = _time(feature, bench.size(10, 3))
            except RuntimeError as error:
                print(error, file=sys.stderr)
                failed.append((f"`{feature.name}`", feature.door, "", "", "", "failed"))

    def gap(key: tuple[str, str]) -> float:
        bare = min(
            taken[(features.BARE_COMMAND, "command") if key[1] == "command" else ("GET /me", "REST")].values()
        )
        return max(ms / (bare[0] + size / BYTES_A_MILLISECOND) for ms, size in taken[key].values())

    heading = ("Feature", "Through", "Small ms", "Large ms", "Large KB", "Gap")
    result = Result(heading, failed, published=WORST_ON_SQLITE if bench.on_sqlite else WORST)
    for key in sorted(taken, key=gap, reverse=True):
        both = taken[key]
        times = [f"{both[is_large][0]:,.1f}" if is_large in both else "" for is_large in (False, True)]
        size = f"{both[True][1] / 1000:,.0f}" if True in both else ""
        result.rows.append((f"`{key[0]}`", key[1], *times, size, f"{gap(key):.1f}×"))
    return result


def _time(feature: features.Feature, most: int) -> tuple[float, int]:
    """The median of as many runs as fit in a quarter of a second. A command runs once."""
    times: list[float] = []
    once = feature.once or feature.door == "command"
    while not times or (len(times) < most and sum(times[1:]) < 250 and not once):
        started = time.perf_counter()
        size = feature.run()
        times.append((time.perf_counter() - started) * 1000)
    return median(times[1:] or times), size
