"""Each of the checks fails when it should."""

from copy import deepcopy

from games.services.table import TABLE
from play import storage
from tests.faults.checks import Stored, faults_in
from tests.faults.players import Memory
from tests.support.jobs import run_jobs


def test_each_planted_fault_is_found(group):
    memory = Memory(group.id, group.view()["version"], exports=["book"])
    while group.view()["phase"] != "turn":
        seat, body = group.next_move()
        memory.moves.append((group.move(seat, **body)["version"], body))
    for body in ({"type": "table_talk", "text": "Goodnight."}, {"type": "end_session"}):
        memory.moves.append((group.move(0, **body)["version"], body))
    run_jobs()
    memory.streams = [group.events(seat) for seat in range(3)]
    table = storage.load(TABLE, group.id, None).state
    stored = Stored(group.view()["version"], deepcopy(memory.streams), TABLE.pack(table), {"book": 1})
    assert faults_in(memory, stored) == []

    table.tarot.shoe.pop()
    drawn = next(event for event in reversed(stored.logs[0]) if event["type"] == "seating_drawn")
    plants = {
        "were lost": lambda memory, stored: memory.moves.append((stored.version + 1, {"type": "pass"})),
        "no acknowledged move": lambda memory, stored: memory.moves.pop(),
        "talk and log differ": lambda memory, stored: memory.moves[-2][1].update(text="Good morning."),
        "a gap": lambda memory, stored: stored.logs[0].pop(3),
        "seat 1's stream": lambda memory, stored: memory.streams[1].append(memory.streams[1][-1]),
        "seat 2's stream": lambda memory, stored: memory.streams[2].reverse(),
        "exactly one place": lambda memory, stored: setattr(stored, "snapshot", TABLE.pack(table)),
        "one seating draw": lambda memory, stored: stored.logs[0].append(drawn),
        "one file each": lambda memory, stored: stored.exports.update(book=2),
    }
    for finding, plant in plants.items():
        spoiled = deepcopy((memory, stored))
        plant(*spoiled)
        assert finding in "\n".join(faults_in(*spoiled))
