"""The same as `patterns`, on the default database."""

from benchmarks.bench import Bench
from benchmarks.parts import patterns
from benchmarks.results import Result


async def run(bench: Bench) -> Result:
    bench.on_sqlite = True
    return await patterns.run(bench)
