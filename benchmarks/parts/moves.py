"""Each kind of move that random play reaches, against playing a card."""

from collections import defaultdict
from statistics import median

from benchmarks import load
from benchmarks.bench import Bench
from benchmarks.results import Result, at_most
from games.rules.state import MOST_PLAYERS


async def run(bench: Bench) -> Result:
    load.SEATS = MOST_PLAYERS  # Each part has a process of its own.
    waits = defaultdict(list)
    for _ in range(bench.size(8, 1)):
        played = await bench.play(bench.ours, await bench.ours.tables(1), 1000)
        for kind, wait in played.waits:
            waits[kind].append(wait)
    medians = {kind: median(taken) for kind, taken in waits.items()}
    ratios = {kind: wait / medians["play_card"] for kind, wait in medians.items()}
    slowest_first = sorted(ratios, key=ratios.__getitem__, reverse=True)
    shown = dict.fromkeys([*slowest_first[:8], "play_card", slowest_first[-1]])
    return Result(
        (f"Move (of {len(waits)} kinds)", "Times made", "p50 ms", "Over `play_card`", "Target"),
        [
            (f"`{kind}`", str(len(waits[kind])), f"{medians[kind]:.2f}", f"{ratio:.2f}×", at_most(ratio, 2))
            for kind, ratio in ((kind, ratios[kind]) for kind in shown)
        ],
    )
