"""The same as `width`, on the default database."""

from benchmarks.bench import Bench
from benchmarks.parts import width
from benchmarks.results import Result


async def run(bench: Bench) -> Result:
    bench.on_sqlite = True
    return await width.run(bench)
