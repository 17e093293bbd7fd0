"""A T13 quote against a card play, and pages of a large library against those of a small one."""

import time
from random import Random
from statistics import median

import msgspec

from benchmarks.bench import Bench
from benchmarks.ours import Player, Trionfi
from benchmarks.results import Result, at_most
from benchmarks.sockets import Http, request
from patterns.samples import SAMPLES, SWORD

PAGES = {
    "The newest 50": "",
    "The oldest 50": "after=50",
    "A filter that half match": "kind=descendant",
    "A word that half have": "q=red",
    "Two words and two filters": "q=red+sw&kind=descendant&commonality=uncommon",
    "A word that only the oldest has": "q=excalibur",
    "Two common words, never together": "q=red+blue",
    "A word and a filter, never together": "q=red&kind=extra",
}


async def run(bench: Bench) -> Result:
    ours, rounds = bench.ours, bench.size(50, 3)
    line = await Http().open(ours.ports[0])
    result = Result(("Work", "ms", "Against, ms", "Ratio", "Target"), [])

    async def timed(player: Player, method: str, path: str, body: object = None) -> tuple[float, bytes]:
        sent = msgspec.json.encode(body) if body else b""
        message = request(method, f"/api/v1{path}", f"Authorization: Bearer {player.token}\r\n", sent)
        started = time.perf_counter()
        reply = await line.send(message)
        return (time.perf_counter() - started) * 1000, reply

    def compare(work: str, times: list[float], against: list[float], target: float) -> None:
        ms, other = median(times), median(against)
        result.rows.append(
            (work, f"{ms:.2f}", f"{other:.2f}", f"{ms / other:.2f}×", at_most(ms / other, target))
        )

    quotes: list[float] = []
    plays: list[float] = []
    group, rng = ours.group(), Random(1)
    while len(plays) < rounds:
        seat = rng.choice(group.view()["waiting_on"] or [0])
        offers = [each for each in group.view(seat)["legal_moves"] if each["group"] == "play"]
        if offers := [each for each in offers if each["type"] != "end_session"] or offers:
            move = rng.choice(offers)["example"]
            ms, _ = await timed(group.players[seat], "POST", f"{group.path}/moves", move)
            if move["type"] == "play_card":
                plays.append(ms)
                group.view(seat)  # A play also follows a view.
                quotes.append((await timed(group.players[seat], "POST", "/t13/quote", SWORD))[0])
    compare("A quote, against a card play", quotes, plays, 1)

    libraries = [_library(ours, size) for size in (bench.size(100_000, 300), 100)]
    line.close()
    line = await Http().open(ours.ports[0])
    for work, query in PAGES.items():
        large, small = zip(
            *[
                [await timed(each, "GET", f"/t13/patterns?{query}") for each in libraries]
                for _ in range(rounds)
            ],
            strict=True,
        )
        if len({len(msgspec.json.decode(pages[0][1])["results"]) for pages in (large, small)}) > 1:
            raise RuntimeError(f"The two libraries gave pages of different lengths for {query!r}.")
        compare(work, [ms for ms, _ in large], [ms for ms, _ in small], 2)
    line.close()
    return result


def _library(ours: Trionfi, size: int) -> Player:
    """Red swords and blue trolls by turns, each with a made-up word in its name."""
    from patterns.services import keeping

    player, rng = ours.player(), Random(size)
    halves = [("Red", SAMPLES[-1]), ("Blue", next(each for each in SAMPLES if each.kind == "extra"))]
    made = []
    for number in range(size):
        colour, sample = halves[number % 2]
        word = "".join(rng.choices("acdfghiklmnoptuy", k=5)) if number else "Excalibur"
        made.append(sample.model_copy(update={"name": f"{colour} {sample.name} {word}"}))
    for first in range(0, size, 2000):
        keeping.create(player.user, made[first : first + 2000])
    return player
