"""A committed session of each rule set, so that any change of behaviour shows in a diff."""

import os
from pathlib import Path

import pytest

from games.rules import stand_ins
from tests.support.play import Game

TURNS = 6


def transcript(ruleset):
    game = Game(3, ruleset, seed=7).step()
    while sum(event.type == "turn_started" for event in game.events) <= TURNS:
        game.apply(game.awaited, stand_ins.choose(game.table, game.awaited, game.rng))
    game.do(0, "end_session").draw_seating()
    lines = (f"{(event.secret or event).text} {event.words}".strip() for event in game.events)
    return "".join(f"{line}\n" for line in lines)


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_a_seeded_session_reads_as_committed(ruleset):
    committed = Path(__file__).parent / "transcripts" / f"{ruleset}.txt"
    if os.environ.get("TRIONFI_TEST_REWRITE"):
        committed.write_text(transcript(ruleset))
    assert transcript(ruleset) == committed.read_text()
