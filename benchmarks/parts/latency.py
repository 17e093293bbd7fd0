"""One table: from sending a move to its arrival at every seat."""

from benchmarks.bench import Bench
from benchmarks.load import percentile
from benchmarks.results import Result, at_most

PACES = {"Move after move": 0.0, "10 ms between moves": 0.01}


async def run(bench: Bench) -> Result:
    ours, peer = bench.ours, bench.peer
    if not bench.quick:
        await bench.play(peer, await peer.tables(32))
        await bench.play(ours, [*await ours.tables(4), *await ours.tables(4, "GraphQL")])
    rows = []
    for pace, pause in PACES.items():
        theirs, rest, graphql = [], [], []
        for _ in range(bench.size(12, 1)):
            theirs.append(await bench.play(peer, await peer.tables(1), pause=pause))
            rest.append(await bench.play(ours, await ours.tables(1), pause=pause))
            graphql.append(await bench.play(ours, await ours.tables(1, "GraphQL"), pause=pause))
        for rank in (50, 99):
            waits = [percentile(rounds, rank) for rounds in (theirs, rest, graphql)]
            ratio = waits[1] / waits[0]
            rows.append(
                (f"{pace}, p{rank}", *(f"{wait:.2f}" for wait in waits), f"{ratio:.2f}×", at_most(ratio, 0.5))
            )
    return Result(
        ("Pace", "boardgame.io ms", "REST ms", "GraphQL ms", "REST over the peer", "Target"), [*rows]
    )
