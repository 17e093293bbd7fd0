"""The default: one process on SQLite."""

from statistics import median

from benchmarks.bench import Bench
from benchmarks.load import TABLES, percentile
from benchmarks.results import Result, spread


async def run(bench: Bench) -> Result:
    bench.on_sqlite = True
    ours = bench.ours
    result = Result(("Work", "Moves a second", "p50 / p99 ms", "Server CPU ms"), [])
    for door in ("REST", "GraphQL"):
        for tables in (bench.size(TABLES, 2), 1):
            rounds = [
                await bench.play(ours, await ours.tables(tables, door)) for _ in range(bench.size(5, 1))
            ]
            result.rows.append(
                (
                    f"{door}, {tables} tables" if tables > 1 else f"{door}, one table",
                    spread(one.rate for one in rounds),
                    f"{percentile(rounds, 50):.1f} / {percentile(rounds, 99):.1f}",
                    f"{median(one.cpu['server'] for one in rounds):.2f}",
                )
            )
    return result
