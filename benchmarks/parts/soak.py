"""Ten minutes of full load, with new players, tables and streams all along."""

import time

from benchmarks import load
from benchmarks.bench import Bench
from benchmarks.results import Result, spread

STAGES = 5


async def run(bench: Bench) -> Result:
    ours, seconds, each = bench.ours, bench.size(600, 5), bench.size(load.TABLES // 2, 1)
    result = Result(("Seconds in", "Moves so far", "Moves a second", "p99 ms", "Server MB", "Open files"), [])
    started, moves = time.monotonic(), 0
    for stage in range(1, STAGES + 1):
        rounds: list[load.Round] = []
        while not rounds or time.monotonic() - started < seconds * stage / STAGES:
            tables = [*await ours.tables(each, keyed=True), *await ours.tables(each, "GraphQL")]
            rounds.append(await bench.play(ours, tables, bench.size(300, 50)))
        moves += sum(len(one.waits) for one in rounds)
        result.rows.append(
            (
                f"{time.monotonic() - started:.0f}",
                f"{moves:,}",
                spread(one.rate for one in rounds),
                f"{load.percentile(rounds, 99):.0f}",
                f"{load.resident_bytes(ours.processes) / 1e6:.1f}",
                str(sum(process.num_fds() for process in ours.processes)),
            )
        )
    return result
