"""Moves a second at 16 tables, against the peer."""

from collections import defaultdict
from statistics import median

from benchmarks.bench import Bench
from benchmarks.load import TABLES, YOUNG, Round, percentile
from benchmarks.results import Result, at_least, spread

ROWS = {
    "peer_young": ("boardgame.io, young tables", "", 0),
    "rest_young": ("Trionfi REST, young tables", "peer_young", 2),
    "graphql_young": ("Trionfi GraphQL, young tables", "peer_young", 2),
    "keyed_young": ("Trionfi REST with idempotency keys, young tables", "peer_young", 0),
    "scattered_young": ("Trionfi REST, each table on both processes", "peer_young", 0),
    "peer_1000": ("boardgame.io, after 1,000 moves", "", 0),
    "rest_1000": ("Trionfi REST, after 1,000 moves", "peer_1000", 10),
}


async def run(bench: Bench) -> Result:
    ours, peer = bench.ours, bench.peer
    tables, history = bench.size(TABLES, 4), bench.size(1000, 20)
    rounds: dict[str, list[Round]] = defaultdict(list)
    groups = ours.groups(tables)
    if not bench.quick:  # Warming up, above all for the peer's compiler.
        await bench.play(peer, await peer.tables(tables), 3 * YOUNG)
        await bench.play(ours, await ours.sit(groups, "GraphQL"))
    await bench.play(ours, await ours.sit(groups), history - bench.size(YOUNG, 0))
    for turn in range(bench.size(5, 1)):
        rounds["peer_young"].append(await bench.play(peer, await peer.tables(tables)))
        rounds["rest_young"].append(await bench.play(ours, await ours.tables(tables)))
        rounds["graphql_young"].append(await bench.play(ours, await ours.tables(tables, "GraphQL")))
        if turn % 2 == 0:
            rounds["keyed_young"].append(await bench.play(ours, await ours.tables(tables, keyed=True)))
            rounds["scattered_young"].append(
                await bench.play(ours, await ours.tables(tables, scattered=True))
            )
    for _ in range(bench.size(5, 1)):
        rounds["peer_1000"].append(await bench.play(peer, await peer.tables(tables, history), YOUNG // 2))
        rounds["rest_1000"].append(await bench.play(ours, await ours.sit(groups), YOUNG))
    return _report(rounds)


def _report(rounds: dict[str, list[Round]]) -> Result:
    rates = {name: median(one.rate for one in taken) for name, taken in rounds.items()}
    result = Result(
        (
            "Work",
            "Moves a second",
            "Over the peer",
            "Target",
            "p50 / p99 ms",
            "CPU ms: server + database + generator",
        ),
        [],
        {f"{name}_rate": round(rate) for name, rate in rates.items()},
    )
    for name, (label, against, target) in ROWS.items():
        taken, ratio = rounds[name], rates[name] / rates[against or name]
        if against:
            result.figures[name] = round(ratio, 2)
        result.rows.append(
            (
                label,
                spread(one.rate for one in taken),
                f"{ratio:.2f}×" if against else "",
                at_least(ratio, target) if target else "",
                f"{percentile(taken, 50):.0f} / {percentile(taken, 99):.0f}",
                " + ".join(f"{median(one.cpu[who] for one in taken):.2f}" for who in taken[0].cpu),
            )
        )
    return result
