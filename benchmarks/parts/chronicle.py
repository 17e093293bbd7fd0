"""The chronicle's pages with 100,000 events behind them, against 100."""

import time
from random import Random
from statistics import median
from typing import Any

from benchmarks.bench import Bench
from benchmarks.results import Result, at_most
from benchmarks.sockets import Http, request
from tests.support.tables import Group

VOCABULARY = [f"word{rank}" for rank in range(1, 5001)]
FREQUENCIES = [1 / rank for rank in range(1, 5001)]
WORDS_TO_A_LINE = 20


def _lengthen(group: Group, length: int) -> None:
    """Two real sessions over and over, each time with new words, drawn as unevenly as a language's."""
    from dataclasses import replace
    from itertools import accumulate, cycle, islice

    from tests.support.stories import append, played

    rng, weights = Random(1), list(accumulate(FREQUENCIES))
    events = [each for each in played(2).events if each.type not in ("seat_taken", "character_seated")]
    # Without the draws, as much of the log as possible is story.
    told = (
        each for each in cycle(events) if not each.type.startswith(("card_drawn", "card_traded", "card_kept"))
    )
    worded = (
        replace(each, words=" ".join(rng.choices(VOCABULARY, cum_weights=weights, k=WORDS_TO_A_LINE)))
        if each.words
        else each
        for each in islice(told, length)
    )
    while batch := list(islice(worded, 1000)):
        append(group.id, batch)
    for _ in range(5):
        group.move(0, "table_talk", text="Who wants tea?")


def _pages(group: Group) -> dict[str, str]:
    from play.models import Entry

    framed = Entry.objects.filter(log=group.id, type="scene_framed").order_by("number")
    scene = framed[framed.count() // 2].number
    entry = group.host.ok("POST", f"{group.path}/known", {"name": "Karam", "events": [str(scene)]})["id"]
    trump = max(group.host.ok("GET", f"{group.path}/trumps"), key=lambda each: each["plays"])["card"]
    console = {
        "Previously, and the sessions": "chronicle/",
        "A session": "chronicle/sessions/1/",
        "A scene": f"chronicle/scenes/{scene}/",
        "A line": f"chronicle/lines/{scene}/",
        "Table talk": "chronicle/talk/",
        "Search, a common word": "chronicle/search/?q=word1",
        "Search, two common words": "chronicle/search/?q=word1+word2",
        "Search, two rare words": "chronicle/search/?q=word900+word901",
        "Search, a common word and an unknown one": "chronicle/search/?q=word1+zebra",
        "Search, two common words that never meet": "chronicle/search/?q=narrates+attempt",
        "An entry of Characters Known": f"notebook/known/{entry}/",
        "All trumps": "notebook/trumps/",
        "One trump": f"notebook/trumps/{trump}/",
        "The checklist": "notebook/checklist/",
    }
    api = {
        "REST: a scene": f"scenes/{scene}",
        "REST: previously": "previously",
        "REST: search": "search?q=word1&limit=20",
    }
    return {label: f"/console{group.path}/{path}" for label, path in console.items()} | {
        label: f"/api/v1{group.path}/{path}" for label, path in api.items()
    }


def _signed_in(player: Any) -> str:
    from django.test import Client

    client = Client()
    client.force_login(player.user)
    return f"Cookie: sessionid={client.cookies['sessionid'].value}\r\n"


async def run(bench: Bench) -> Result:
    ours, events = bench.ours, bench.size(100_000, 2000)
    groups = [ours.group(), ours.group()]
    for group, length in zip(groups, (100 - 13, events), strict=True):
        _lengthen(group, length)
    started = time.perf_counter()
    groups[1].host.ok("GET", f"{groups[1].path}/sessions")
    indexing = time.perf_counter() - started
    pages, headers = [_pages(group) for group in groups], [_signed_in(group.host) for group in groups]
    connection = await Http().open(ours.ports[0])
    result = Result(("Page", "100 events ms", f"{events:,} events ms", "Ratio", "Target"), [])
    for label in pages[0]:
        waits: tuple[list[float], list[float]] = ([], [])
        for age in (0, 1) * bench.size(40, 2):
            sent = time.perf_counter()
            await connection.send(request("GET", pages[age][label], headers[age]))
            waits[age].append((time.perf_counter() - sent) * 1000)
        young, old = map(median, waits)
        result.rows.append(
            (label, f"{young:.1f}", f"{old:.1f}", f"{old / young:.2f}×", at_most(old / young, 1.5))
        )
    result.rows.append(("Indexing the whole log, once", "", f"{indexing * 1000:,.0f}", "", ""))
    return result
