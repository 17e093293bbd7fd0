"""Plays on several nodes while they are killed and cut off, then checks that nothing was lost or doubled."""

import argparse
import random
import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import Future
from pathlib import Path

from tests.faults import checks, drills, injuries
from tests.faults.cluster import Cluster
from tests.faults.players import Table

SETTLING_SECONDS = 90


def in_background(work, *arguments):
    """A daemon, unlike an executor's thread, cannot keep a failed run from ending."""
    outcome = Future()

    def run():
        try:
            outcome.set_result(work(*arguments))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def wait_until(condition, clients, seconds):
    give_up = time.monotonic() + seconds
    while not condition() and time.monotonic() < give_up:
        for client in clients:
            if client.done():
                client.result()
        time.sleep(0.1)
    return condition()


def play_through_faults(cluster, tables, moves, faults, rng):
    playing, listening = threading.Event(), threading.Event()
    playing.set()
    listening.set()
    streams = [in_background(table.follow, seat, listening) for table in tables for seat in range(3)]
    movers = [in_background(work, playing) for table in tables for work in (table.play, table.talk)]

    def await_moves(count):
        made = lambda: sum(len(table.memory.moves) for table in tables) >= count  # noqa: E731
        assert wait_until(made, streams + movers, 300), "play has stalled"

    schedule = [injuries.ALL[number % len(injuries.ALL)] for number in range(faults)]
    rng.shuffle(schedule)
    for number, injure in enumerate(schedule, 1):
        await_moves(moves * number // (faults + 1))
        print(f"{number:3}. {injure.__name__.replace('_', ' ')}", flush=True)
        injure(cluster, rng)
        await_moves(sum(len(table.memory.moves) for table in tables) + 20)
    await_moves(moves)
    playing.clear()
    for mover in movers:
        mover.result()
    wait_until(lambda: _is_settled(cluster, tables), streams, SETTLING_SECONDS)
    listening.clear()


def _is_settled(cluster, tables):
    if cluster.query(
        "SELECT 1 FROM play_job WHERE kind IN ('draw_seating', 'build_export') AND status <> 'done'"
    ):
        return False
    lengths = dict(cluster.query("SELECT id, last_event FROM play_log"))
    return all(len(seen) >= lengths[table.group.id] for table in tables for seen in table.memory.streams)


def plant_a_loss(cluster, table):
    """Takes back the last move, as a database that had not made it durable would."""
    version = max(version for version, _ in table.memory.moves)
    cluster.query("DELETE FROM play_entry WHERE log_id = %s AND version >= %s", table.group.id, version)
    cluster.query("UPDATE play_log SET version = %s WHERE id = %s", version - 1, table.group.id)
    return checks.faults_in(table.memory, checks.read(cluster, table.group))


def report(tables, faults, seconds):
    memories = [table.memory for table in tables]
    repeats = sum((player.repeats for table in tables for player in table.group.players), Counter())
    events = [event for memory in memories for event in memory.streams[0]]
    figures = {
        "Faults": faults,
        "Acknowledged moves": sum(len(memory.moves) for memory in memories),
        "Events in the logs": len(events),
        "Streams": 3 * len(tables),
        "Times a stream resumed": sum(memory.connections - 3 for memory in memories),
        "Seating draws": sum(event["type"] == "session_ended" for event in events),
        "Exports": sum(len(memory.exports) for memory in memories),
        **{f"Requests repeated after {cause}": count for cause, count in sorted(repeats.items())},
        "Seconds": round(seconds),
    }
    for name, figure in figures.items():
        print(f"{name:34} {figure:7,}")


def run(cluster, given):
    print(f"The broker is {Path(cluster.broker_program).name}.")
    for drill in drills.ALL:
        started = time.monotonic()
        drill(cluster)
        print(f"ok: {drill.__name__.replace('_', ' ')} ({time.monotonic() - started:.0f} s)", flush=True)
    rng = random.Random(given.seed)
    tables = [Table(cluster, random.Random(rng.random())) for _ in range(given.tables)]
    started = time.monotonic()
    play_through_faults(cluster, tables, given.moves, given.faults, rng)
    report(tables, given.faults, time.monotonic() - started)
    found = [f for table in tables for f in checks.faults_in(table.memory, checks.read(cluster, table.group))]
    if found:
        return "FAILED:\n" + "\n".join(found)
    print("Nothing was lost, doubled or out of order.")
    if not (found := plant_a_loss(cluster, tables[0])):
        return "FAILED: the checks did not find a planted loss."
    print(f"A planted loss was found: {found[0]}.")
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=20_000, help="the fewest to make")
    parser.add_argument("--faults", type=int, default=60)
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1, help="for the order of faults; the server shuffles")
    given = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Cluster() as cluster:
        try:
            return run(cluster.start(), given)
        except Exception:
            for log in sorted(cluster.folder.glob("*.log")):
                print(f"{log.name} ends:", *log.read_text().splitlines()[-8:], sep="\n  ", file=sys.stderr)
            raise


if __name__ == "__main__":
    sys.exit(main())
