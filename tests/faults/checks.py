"""Compares what clients were told with what is stored. Each check yields what it finds wrong."""

from collections import Counter
from dataclasses import dataclass

import zstandard

from games.rules import snapshot
from games.rules.invariants import broken_invariants

_FILES = """
    SELECT export.id, count(file.name)
    FROM exports_export export
    LEFT JOIN doors_storedfile file
        ON export.status = 'done' AND starts_with(file.name, 'exports/' || export.id)
    WHERE export.log_id = %s GROUP BY export.id
"""


@dataclass
class Stored:
    version: int
    logs: list
    """The events as each seat reads them."""
    snapshot: bytes
    exports: dict
    """The number of files that each export has."""


def read(cluster, group):
    ((version, packed),) = cluster.query("SELECT version, snapshot FROM play_log WHERE id = %s", group.id)
    exports = dict(cluster.query(_FILES, group.id))
    return Stored(version, [group.events(seat) for seat in range(3)], packed, exports)


def faults_in(memory, stored):
    checks = (_moves, _talk, _log, _streams, _cards, _seatings, _exports)
    return [fault for check in checks for fault in check(memory, stored)]


def _closings(stored):
    """The ends of sessions and the draws after them. The first session's seating is drawn as it starts."""
    return [event for event in stored.logs[0] if event["type"] in ("session_ended", "seating_drawn")][1:]


def _moves(memory, stored):
    """Each version was made by exactly one acknowledged move or one seating draw."""
    made = Counter(version for version, _ in memory.moves)
    made.update(event["version"] for event in _closings(stored) if event["type"] == "seating_drawn")
    kept = Counter(range(memory.first_version + 1, stored.version + 1))
    if lost := sorted(made - kept):
        yield f"acknowledged moves were lost at versions {lost}"
    if doubled := sorted(kept - made):
        yield f"versions {doubled} were made by no acknowledged move"


def _talk(memory, stored):
    said = Counter((version, body["text"]) for version, body in memory.moves if body["type"] == "table_talk")
    logged = Counter((e["version"], e["words"]) for e in stored.logs[0] if e["type"] == "table_talk")
    if said != logged:
        yield f"talk and log differ at versions {sorted(v for v, _ in (said - logged) + (logged - said))}"


def _log(memory, stored):
    log = stored.logs[0]
    if [int(event["id"]) for event in log] != list(range(1, len(log) + 1)):
        yield "the log has a gap"
    if silent := sorted({version for version, _ in memory.moves} - {event["version"] for event in log}):
        yield f"the log has no event for versions {silent}"


def _streams(memory, stored):
    for seat, (seen, log) in enumerate(zip(memory.streams, stored.logs, strict=True)):
        if seen != log:
            yield f"seat {seat}'s stream gave {len(seen)} events, which are not the log's {len(log)}"


def _cards(memory, stored):
    for claim in broken_invariants(snapshot.decode(zstandard.decompress(stored.snapshot))):
        yield f"it is false that {claim}"


def _seatings(memory, stored):
    steps = [event["type"] for event in _closings(stored)]
    if steps != ["session_ended", "seating_drawn"] * (len(steps) // 2):
        yield "a session's end was not followed by exactly one seating draw"


def _exports(memory, stored):
    if stored.exports != dict.fromkeys(memory.exports, 1) or len(set(memory.exports)) < len(memory.exports):
        yield "the exports are not those that were asked for, with one file each"
