"""One table: from sending a move to its arrival at every seat."""

from collections import defaultdict
from dataclasses import replace

from benchmarks.bench import Bench
from benchmarks.load import Round, percentile
from benchmarks.results import Result, at_most

PAUSE = 0.01
HEADINGS = ("Pace", "Until", "boardgame.io ms", "REST ms", "GraphQL ms", "REST over the peer", "Target")


async def run(bench: Bench) -> Result:
    if not bench.quick:
        await bench.play(bench.peer, await bench.peer.tables(32))
        await bench.play(bench.ours, [*await bench.ours.tables(4), *await bench.ours.tables(4, "GraphQL")])
    hurried, paced = await _rounds(bench, 0), await _rounds(bench, PAUSE)
    rows = [
        *_rows("Move after move", "Arrived", hurried, "peer"),
        *_rows("10 ms between moves", "Arrived and committed", paced, "peer, stored"),
        *_rows("10 ms between moves", "Arrived", paced, "peer"),
    ]
    return Result(HEADINGS, [*rows])


async def _rounds(bench: Bench, pause: float) -> dict[str, list[Round]]:
    rounds: dict[str, list[Round]] = defaultdict(list)
    for _ in range(bench.size(12, 1)):
        (match,) = await bench.peer.tables(1)
        if pause:
            match.commit_waits()
        played = await bench.play(bench.peer, [match], pause=pause)
        rounds["peer"].append(played)
        if pause:  # Without one, a move's arrival already waits for the commit of the move before.
            both = zip(played.waits, match.commit_waits(), strict=True)
            waits = [(kind, max(arrived, stored)) for (kind, arrived), stored in both]
            rounds["peer, stored"].append(replace(played, waits=waits))
        for door in ("REST", "GraphQL"):
            rounds[door].append(await bench.play(bench.ours, await bench.ours.tables(1, door), pause=pause))
    return rounds


def _rows(pace: str, until: str, rounds: dict[str, list[Round]], peer: str) -> list[tuple[str, ...]]:
    rows = []
    for rank in (50, 99):
        waits = [percentile(rounds[side], rank) for side in (peer, "REST", "GraphQL")]
        ratio = waits[1] / waits[0]
        shown = [f"{wait:.2f}" for wait in waits]
        rows.append((f"{pace}, p{rank}", until, *shown, f"{ratio:.2f}×", at_most(ratio, 0.5)))
    return rows
