"""Skipped, vacant and passing seats."""

from functools import partial
from random import Random

import pytest

from games.rules import engine, stand_ins
from games.rules.catalogue import MOVES
from games.rules.invariants import broken_invariants
from games.rules.play import SERVER
from games.rules.table import absence, company
from tests.games.table.positions import positions
from tests.support.play import Game


def test_a_skipped_player_loses_their_whole_turn():
    game = Game().in_turn().do(0, "end_turn").do(0, "skip_seat", seat=1)
    assert game.view().turn.acting == 2
    assert game.latest[0].text.startswith("The host skips")


def test_only_the_host_skips_and_only_a_seat_that_is_awaited():
    game = Game().in_turn().do(0, "end_turn")
    assert game.refusal(2, "skip_seat", seat=1).code == "not_now"
    assert game.refusal(0, "skip_seat", seat=3).code == "not_a_choice"


def test_a_skipped_player_does_not_agree():
    game = Game().in_turn().do(0, "appeal").do(0, "skip_seat", seat=1)
    assert [event.facts["agree"] for event in game.latest if event.type == "voted"] == [False]


def test_the_others_may_vote_to_skip_an_absent_host():
    game = Game().in_turn().do(2, "ask_to_skip_host")
    assert game.view().waiting_on == [1, 3]
    assert game.do(3, "vote", agree=True).view().turn.acting == 1


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_a_skip_is_told_as_if_the_player_had_made_the_moves(ruleset):
    for table in positions(ruleset):
        seat = engine.waiting_on(table)[0]
        skipped = [
            [event.text for event in engine.change(table, by, Random(0), partial(absence.skip, seat=seat))[1]]
            for by in (seat, SERVER, (seat + 1) % 3)
        ]
        assert skipped[0] == skipped[1] == skipped[2]


def test_a_cancelled_resolution_gives_the_turn_back():
    game = Game().in_turn().full().step().do(0, "cancel_resolution")
    assert (game.view().phase, game.view().resolution, game.awaited) == ("turn", None, 0)


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_no_vacant_seat_skip_or_cancellation_stalls_the_table(ruleset):
    rng, frames = Random(0), set()
    for table in positions(ruleset):
        frames.add(type(table.top))
        seat = engine.waiting_on(table)[0]
        table.host = (seat + 1) % len(table.seats)
        outcomes = [
            engine.change(table, table.host, rng, lambda play, seat=seat: company.vacate(play, seat)),
            engine.apply(table, table.host, MOVES["skip_seat"](seat=seat), rng),
        ]
        if engine.phase(table).endswith("resolution"):
            outcomes.append(engine.apply(table, table.host, MOVES["cancel_resolution"](), rng))
        assert [broken_invariants(after) for after, _ in outcomes] == [[]] * len(outcomes)
        left = outcomes[0][0]
        for _ in range(5):
            assert seat not in engine.waiting_on(left)
            if awaited := left.order and engine.waiting_on(left):
                left, _ = engine.apply(left, awaited[0], stand_ins.choose(left, awaited[0], rng), rng)
    assert len(frames) > 12


def test_the_session_ends_when_too_few_are_left():
    game = Game(3).in_turn().do(0, "end_turn")
    table, _ = engine.change(game.table, 1, game.rng, lambda play: company.vacate(play, 1))
    assert engine.phase(table) == "seating"


def test_a_standing_pass_wakes_nobody_and_ends_with_its_resolution():
    game = Game().in_turn().full(difficulty=2)
    game.do(2, "set_standing_pass", until="resolution").do(3, "set_standing_pass", until="further_notice")
    awaited = set()
    while game.view().resolution:
        awaited.add(game.awaited)
        game.step()
    assert awaited == {0, 1}
    assert [seat.standing_pass for seat in game.view().seats] == [None, None, None, "further_notice"]


def test_a_standing_pass_still_asks_the_acting_player_and_the_gamemaster():
    game = Game().in_turn().do(0, "set_standing_pass").do(1, "set_standing_pass").full()
    assert game.step().awaited == 1
