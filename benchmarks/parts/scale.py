"""Moves beside 100,000 campaigns, and then beside 10,000 idle streams as well."""

import asyncio
import resource
from itertools import product

from django.db import connection

from benchmarks import crowds, load
from benchmarks.bench import Bench
from benchmarks.results import Result, at_most, spread
from benchmarks.sockets import EventStream, request
from tests.support.tables import Group


async def run(bench: Bench) -> Result:
    campaigns, streams = bench.size(100_000, 500), bench.size(10_000, 400)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    ours = bench.ours
    result = Result(
        ("Beside", "Moves a second", "p50 / p99 ms", "Server MB", "Threads", "Database connections"), []
    )

    async def measure(label: str) -> None:
        tables = bench.size(load.TABLES, 2)
        rounds = [await bench.play(ours, await ours.tables(tables)) for _ in range(bench.size(5, 1))]
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()")
            (connections,) = cursor.fetchone()
        result.rows.append(
            (
                label,
                spread(one.rate for one in rounds),
                f"{load.percentile(rounds, 50):.0f} / {load.percentile(rounds, 99):.0f}",
                f"{load.resident_bytes(ours.processes) / 1e6:.0f}",
                str(sum(process.num_threads() for process in ours.processes)),
                str(connections),
            )
        )

    await measure("Nothing")
    original = ours.group()
    original.step()
    crowds.copy_campaign(original, campaigns)
    with connection.cursor() as cursor:
        cursor.execute("CHECKPOINT")
    await measure(f"{campaigns:,} campaigns")
    before = load.resident_bytes(ours.processes)
    idle = await _open_streams(original, streams, ours.ports)
    each = (load.resident_bytes(ours.processes) - before) / streams / 1000
    await measure(f"Those, and {streams:,} idle streams of {each:.1f} KB each ({at_most(each, 30, ' KB')})")
    if any(stream.transport.is_closing() for stream in idle):
        raise RuntimeError("The server dropped an idle stream.")
    for stream in idle:
        stream.close()
    return result


async def _open_streams(original: Group, count: int, ports: list[int]) -> list[EventStream]:
    at_once = asyncio.Semaphore(16)

    async def follow(n: int, token: str) -> EventStream:
        async with at_once:
            stream = await EventStream(lambda event: None).open(ports[n % len(ports)])
            path = f"/api/v1/campaigns/{crowds.id_in_copy(original.id, n)}/stream?views=true"
            await stream.send(request("GET", path, f"Authorization: Bearer {token}{n}\r\n"))
            return stream

    copies = range(1, count // load.SEATS + 1)
    streams = await asyncio.gather(
        *(follow(n, player.token) for n, player in product(copies, original.players))
    )
    await asyncio.sleep(2)
    return streams
