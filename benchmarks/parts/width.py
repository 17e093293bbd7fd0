"""Every feature through each door, on a small and a large input, worst first."""

import time
from collections import defaultdict
from itertools import chain
from statistics import median

from benchmarks.bench import Bench
from benchmarks.results import Result
from benchmarks.width import features, worlds

BYTES_A_MILLISECOND = 50_000
"""What a job is allowed for the data that it takes and gives."""


async def run(bench: Bench) -> Result:
    taken: dict[tuple[str, str], list[tuple[float, int]]] = defaultdict(list)
    for is_large in (False, True):
        world = await worlds.build(bench, is_large=is_large)
        for feature in chain(features.console(world), features.api(world), features.commands(bench.ours)):
            taken[feature.name, feature.door].append(_time(feature, bench.size(15, 3)))
    bare_call, bare_command = taken["GET /me", "REST"][0][0], taken["trionfi help", "command"][0][0]

    def gap(key: tuple[str, str]) -> float:
        bare = bare_command if key[1] == "command" else bare_call
        return max(ms / (bare + size / BYTES_A_MILLISECOND) for ms, size in taken[key])

    result = Result(("Feature", "Through", "Small ms", "Large ms", "Large KB", "Gap"), [])
    for key in sorted(taken, key=gap, reverse=True):
        (small, _), (large, size) = taken[key][0], taken[key][-1]
        small_ms = f"{small:,.1f}" if len(taken[key]) > 1 else ""
        result.rows.append(
            (f"`{key[0]}`", key[1], small_ms, f"{large:,.1f}", f"{size / 1000:,.0f}", f"{gap(key):.1f}×")
        )
    return result


def _time(feature: features.Feature, most: int) -> tuple[float, int]:
    """The median of as many runs as fit in a quarter of a second. A command runs once."""
    times: list[float] = []
    while not times or (len(times) < most and sum(times[1:]) < 250 and feature.door != "command"):
        started = time.perf_counter()
        size = feature.run()
        times.append((time.perf_counter() - started) * 1000)
    return median(times[1:] or times), size
