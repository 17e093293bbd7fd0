"""Each kind of move that random play reaches, in every game, against playing a card."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import Any

import msgspec

from benchmarks import load
from benchmarks.bench import Bench
from benchmarks.ours import Campaign, Offer, Player
from benchmarks.results import Result, at_most
from benchmarks.sockets import Http, request
from doors import wire
from games.rules import engine
from games.rules.legality import legal_moves
from games.rules.state import MOST_PLAYERS
from play.rules.moves import LegalMove
from tests.support.play import WEIGHTS, varied
from tests.support.tables import Group, gather

RULESETS = ("star-moon-cross", "amber")
SOUGHT = 3
"""In each round, a kind of move is favoured until it has been made this often."""
FEWEST_TIMES = 5
SLOWEST_SHOWN = 10

Waits = list[tuple[str, float]]


class Roaming(Campaign):
    """It makes moves of both groups, with any of their choices, and picks each before the clock starts."""

    def __init__(self, group: Group, rng: Random) -> None:
        super().__init__(group, rng, keyed=False)
        self._made = Counter[str]()

    async def until_ready(self) -> None:
        from games.services.table import TABLE
        from play import storage

        while True:
            position = storage.load(TABLE, self.group.id, None)
            await self.arrival(position.version)
            if engine.phase(table := position.state) != "seating":
                break
            await self.arrival(position.version + 1)
        offers = [(seat, move) for seat in range(load.SEATS) for move in legal_moves(table, seat)]
        ((seat, move),) = self._rng.choices(offers, [self._weight(move) for _, move in offers])
        self._made[move.type] += 1
        self._chosen = seat, Offer(move.type, move.group, msgspec.Raw(wire.encode(varied(move, self._rng))))

    def _weight(self, move: LegalMove) -> float:
        usual = WEIGHTS.get(move.type, 1 if move.group == "play" else 0.005)
        return usual * (20 if self._made[move.type] < SOUGHT else 1)

    def choose(self) -> tuple[int, Offer]:
        return self._chosen


async def _quest(player: Player, port: int, deck: str, rng: Random) -> Waits:
    """A quest has no other seat, so a move is timed until its reply."""
    view = player.ok("POST", "/journals", {"title": "The Salt Road", "deck": deck})
    waits: Waits = []
    path, headers = f"/api/v1/journals/{view['id']}/moves", f"Authorization: Bearer {player.token}\r\n"
    connection, made = await Http().open(port), Counter[str]()
    while view["phase"] != "ended":
        offers: list[Any] = [each for each in view["legal_moves"] if each["type"] != "abandon_quest"]
        rare = [each for each in offers if made[each["type"]] < SOUGHT]
        offer = rng.choice(rare) if rare and rng.random() < 0.5 else offers[0]
        made[offer["type"]] += 1
        if offer["type"] == "play_safety_card":
            offer["example"]["signal"] = "x"  # The card that opens other moves.
        move = msgspec.json.encode(offer["example"]).replace(
            "…".encode(), f"{load.WORDS} {len(waits)}".encode()
        )
        sent = time.perf_counter()
        reply = await connection.send(request("POST", path, headers, move))
        waits.append((f"chalice: {offer['type']}", (time.perf_counter() - sent) * 1000))
        view = msgspec.json.decode(reply)
    connection.close()
    return waits


def _unreached(waits: dict[str, list[float]]) -> Iterator[str]:
    from games.rules.catalogue import MOVES
    from journals.rules.moves import JournalMove
    from play.console.moves import by_type

    every = [*MOVES, *(f"chalice: {kind}" for kind in by_type(JournalMove))]
    return (kind for kind in every if len(waits.get(kind, ())) < FEWEST_TIMES)


async def run(bench: Bench) -> Result:
    load.SEATS = MOST_PLAYERS  # Each part has a process of its own.
    ours, rng, waits, relative = bench.ours, Random(1), defaultdict(list), defaultdict(list)
    for round in range(bench.size(12, 2)):
        group = gather(ours.player, MOST_PLAYERS, RULESETS[round % 2])
        table = Roaming(group, rng)
        await table.connect(ours.ports[:1])
        played = await bench.play(ours, [table], bench.size(1000, 500))
        quest = await _quest(ours.player(), ours.ports[0], ("digital", "physical")[round % 2], rng)
        a_card = median(wait for kind, wait in played.waits if kind == "play_card")
        for kind, wait in played.waits + quest:
            waits[kind].append(wait)
            relative[kind].append(wait / a_card)
    unreached = list(_unreached(waits))
    print(f"Made fewer than {FEWEST_TIMES} times, and left out: {', '.join(unreached)}", file=sys.stderr)
    medians = {kind: median(taken) for kind, taken in waits.items() if kind not in unreached}
    ratios = {kind: median(relative[kind]) for kind in medians}
    slowest_first = sorted(ratios, key=ratios.__getitem__, reverse=True)
    shown = dict.fromkeys([*slowest_first[:SLOWEST_SHOWN], "play_card", slowest_first[-1]])
    kinds = f"Move (of {len(medians)} kinds; {len(unreached)} more were too rare)"
    return Result(
        (kinds, "Times made", "p50 ms", "Over `play_card`", "Target"),
        [
            (f"`{kind}`", str(len(waits[kind])), f"{medians[kind]:.2f}", f"{ratio:.2f}×", at_most(ratio, 2))
            for kind, ratio in ((kind, ratios[kind]) for kind in shown)
        ],
    )
