"""Seeded random play. `Game` checks the invariants after every move."""

import os
from collections import Counter
from functools import cache
from random import Random

import pytest

from characters.rules.ready_made import READY_MADE
from doors import wire
from doors.problems import Refusal
from games.rules import engine, snapshot, stand_ins
from games.rules.catalogue import MOVES
from games.rules.legality import legal_moves
from games.rules.views import view
from tests.support.play import WEIGHTS, Game, deal_again, varied

MOVES_A_GAME = int(os.environ.get("TRIONFI_TEST_MOVES", 1500))
SEED = int(os.environ.get("TRIONFI_TEST_SEED", 0))
GAMES = [(ruleset, players) for ruleset in ("star-moon-cross", "amber") for players in (3, 4, 5, 6)]

AT_REST = {"end_turn": 500, "draw_to_reserve": 20}
"""At first the players hold their cards, since only a full hand reaches the rules for one."""


def check_secrecy(table, viewer, rng):
    other = snapshot.copy(table)
    deal_again(other, viewer, rng)
    assert wire.encode(view(other, viewer, 0)) == wire.encode(view(table, viewer, 0))


@cache
def moves_made(ruleset, players, seed=SEED):
    game, made = Game(players, ruleset, seed=seed, ready_made=READY_MADE[ruleset][::-1]), Counter()
    rng = Random(seed + players)
    for seat in range(players):
        game.rewrite(seat, character_points=2)
    for number in range(MOVES_A_GAME):
        weights_now = WEIGHTS | (AT_REST if number < MOVES_A_GAME // 10 else {})
        table = game.table
        if engine.phase(table) == "seating":
            game.draw_seating()
            continue
        seats = {rng.choice(table.top.waiting_on(table)), rng.randrange(players)}
        if last := table.last_move:
            seats |= {last.seat, *(last.asking or ())}
        offered = [(seat, move) for seat in sorted(seats) for move in legal_moves(table, seat)]
        if number % 10 == 0:
            check_secrecy(table, rng.choice([None, *range(players)]), rng)
            for seat, move in offered:
                engine.apply(table, seat, move.example, rng)
        weights = [
            weights_now.get(move.type, 0.02 if move.group == "table" else 1)
            * (1 + 20 / (1 + made[move.type]) ** 2)
            for _, move in offered
        ]
        ((seat, move),) = rng.choices(offered, weights)
        game.apply(seat, varied(move, rng))
        made[move.type] += 1
    return made


@pytest.mark.parametrize(("ruleset", "players"), GAMES)
def test_random_play_keeps_every_invariant_and_gets_through_resolutions(ruleset, players):
    assert moves_made(ruleset, players)["narrate"] > 3


def test_random_play_makes_every_declared_move():
    made = sum((moves_made(*game) for game in GAMES), Counter())
    made["abandon_session"] = 1  # Only a table from an archive has it.
    for seed in range(SEED + 1, SEED + 40):
        if set(MOVES) - set(made):
            made += moves_made("amber" if seed % 3 == 0 else "star-moon-cross", 6, seed)
    assert set(MOVES) - set(made) == set()


@pytest.mark.parametrize(("ruleset", "players"), GAMES)
def test_the_first_move_on_offer_plays_a_whole_session(ruleset, players):
    game = Game(players, ruleset).step()
    game.until("start_session")
    assert game.view().next_seating is not None
    assert sum(event.type == "narrated" for event in game.events) == players


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_stand_ins_only_make_legal_moves_and_never_end_the_session(ruleset):
    game = Game(4, ruleset).step()
    for seat in game.table.seats:
        seat.stand_in = True
    for _ in range(600):
        seat = stand_ins.owing(game.table)[0]
        game.apply(seat, stand_ins.choose(game.table, seat, game.rng))
    assert game.view().phase != "seating"
    assert "…" not in {event.words for event in game.events}


def test_a_move_leaves_the_table_that_it_was_given_alone():
    game = Game().in_turn().quick("7 of Cups")
    table, before = game.table, snapshot.encode(game.table)
    game.do(0, "meet_challenge")
    with pytest.raises(Refusal):
        engine.apply(table, 2, MOVES["end_turn"](), game.rng)
    assert snapshot.encode(table) == before
