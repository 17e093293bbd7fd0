"""python -m benchmarks [PART ...]. The last line printed is the figures, as JSON."""

import argparse
import json
import multiprocessing
import signal
import sys
from importlib import import_module
from multiprocessing.queues import SimpleQueue

import uvloop

from benchmarks import page
from benchmarks.bench import Bench
from benchmarks.results import Result

PARTS = (
    "headline",
    "latency",
    "floor",
    "history",
    "chronicle",
    "moves",
    "scale",
    "sqlite",
    "patterns",
    "patterns_sqlite",
    "exports",
    "width",
    "width_sqlite",
    "soak",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all, unless given")
    parser.add_argument("--processes", type=int, default=2, help="Trionfi's web processes")
    parser.add_argument("--peer-processes", type=int, default=2)
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--quick", action="store_true", help="tiny sizes, to see that a part runs")
    size.add_argument("--publish", action="store_true", help="write the results into docs/speed.md")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    figures: dict[str, float] = {}
    forking = multiprocessing.get_context("fork")  # Each part needs a Django of its own.
    for part in given.parts or PARTS:
        print(f"\n## {part}\n", flush=True)
        reported: SimpleQueue[dict[str, float]] = forking.SimpleQueue()
        process = forking.Process(target=_run, args=(part, given, reported))
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(f"The part {part} failed.")
        figures |= reported.get()
    print(f"\n{json.dumps(figures)}")


def _run(part: str, given: argparse.Namespace, reported: "SimpleQueue[dict[str, float]]") -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Bench(quick=given.quick, processes=given.processes, peer_processes=given.peer_processes) as bench:
        result: Result = uvloop.run(import_module(f"benchmarks.parts.{part}").run(bench))
    print(result.table(), flush=True)
    if given.publish:
        page.publish(part, result)
    reported.put(result.figures)


if __name__ == "__main__":
    main()
