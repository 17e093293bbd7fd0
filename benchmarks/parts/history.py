"""A table with 100,000 events behind it, against a young one."""

import time
from collections import defaultdict
from statistics import median

from benchmarks import crowds
from benchmarks.bench import Bench
from benchmarks.results import Result, at_most
from benchmarks.sockets import Http, request


async def run(bench: Bench) -> Result:
    ours, events = bench.ours, bench.size(100_000, 2000)
    waits: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    connection = await Http().open(ours.ports[0])
    for _ in range(bench.size(6, 1)):
        groups = [ours.group(), ours.group()]
        await bench.play(ours, await ours.sit(groups))
        crowds.lengthen(groups[1].id, events)
        for _ in range(10):
            for age, group in enumerate(groups):
                played = await bench.play(ours, await ours.sit([group]), 10)
                waits["A move"][age].extend(wait for _, wait in played.waits)
                reads = {
                    "A view": "table",
                    "The first page": "events",
                    "A page from the middle": f"events?after={events // 2 if age else 20}",
                    "The last page": "events?newest_first=true",
                }
                for label, path in [*reads.items()] * 5:
                    headers = f"Authorization: Bearer {group.host.token}\r\n"
                    sent = time.perf_counter()
                    await connection.send(request("GET", f"/api/v1{group.path}/{path}", headers))
                    waits[label][age].append((time.perf_counter() - sent) * 1000)
    result = Result(("Work", "Young ms", f"After {events:,} events ms", "Ratio", "Target"), [])
    for label, both in waits.items():
        young, old = map(median, both)
        target = at_most(old / young, 1.5 if "page" in label else 1.15)
        result.rows.append((label, f"{young:.2f}", f"{old:.2f}", f"{old / young:.2f}×", target))
    return result
