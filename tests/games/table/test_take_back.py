from random import Random

import pytest

from games.rules import engine, snapshot, stand_ins
from games.rules.legality import legal_moves
from tests.support.play import Game


def agree(game):
    while asked := game.view().take_back:
        game.do(asked.waiting_on[0], "answer_take_back", agree=True)
    return game


def as_stored(table):
    table = snapshot.copy(table)
    table.last_move = None
    return table


def test_a_move_is_taken_back_once_everyone_else_agrees():
    game = Game().in_turn()
    before = as_stored(game.table)
    game.do(0, "declare_action").do(0, "ask_take_back")
    game.do(1, "answer_take_back", agree=True).do(2, "answer_take_back", agree=True)
    assert game.view().resolution is not None
    assert game.do(3, "answer_take_back", agree=True).table == before
    assert game.latest[-1].type == "move_taken_back"


def test_one_refusal_settles_it():
    game = Game().in_turn().do(0, "declare_action").do(0, "ask_take_back")
    game.do(2, "answer_take_back", agree=False)
    assert game.view().resolution is not None
    assert game.offer(0, "ask_take_back") is None


def test_only_the_last_mover_may_ask_and_the_next_move_ends_the_question():
    game = Game().in_turn().do(0, "declare_action")
    assert game.offer(1, "ask_take_back") is None
    game.do(0, "ask_take_back").do(1, "call_full_resolution")
    assert game.view().take_back is None


def test_talk_and_safety_tools_neither_end_it_nor_are_undone():
    game = Game().in_turn().do(0, "declare_action").do(1, "table_talk").do(2, "set_boundary", topic="Fire")
    agree(game.do(0, "ask_take_back").do(3, "play_safety_card", signal="x"))
    view = game.view()
    assert (view.resolution, view.safety.card, len(view.safety.boundaries)) == (None, "x", 1)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (lambda: Game().at_first_draw(), "draw_card"),
        (lambda: Game().at_first_draw(), "buy_card"),
        (lambda: Game().until("play_card"), "play_card"),
        (lambda: Game().in_turn().full(), "play_card"),
    ],
    ids=["a draw", "a purchase", "from the kitty, which is refilled", "from the hand"],
)
def test_a_move_that_revealed_a_card_cannot_be_taken_back(position, move):
    game = position()
    if move != "play_card":
        game.rig(hands={0: "2 of Cups"})
    seat = game.awaited
    assert game.do(seat, move).refusal(seat, "ask_take_back").code == "not_now"


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_whatever_can_be_taken_back_restores_the_whole_table_and_adds_little_to_it(ruleset):
    game, rng, undone = Game(4, ruleset).step(), Random(1), set()
    for _ in range(350):
        if engine.phase(game.table) == "seating":
            game.draw_seating()
        seat, before = game.awaited, as_stored(game.table)
        moves = [move.example for move in legal_moves(before, seat) if move.group == "play"]
        move = (
            rng.choice(moves)
            if rng.random() < 0.3 or not before.order
            else stand_ins.choose(before, seat, rng)
        )
        after = game.apply(seat, move).table
        if after.last_move:
            assert len(after.last_move.patch) < len(snapshot.encode(before)) / 2
            assert agree(game.do(seat, "ask_take_back")).table == before
            undone.add(move.type)
            game.table = after
    assert len(undone) > 8


def test_the_stored_sheet_follows_a_take_back(group):
    def concessions(seat):
        character = group.view()["seats"][seat]["character"]["id"]
        return group.host.ok("GET", f"/characters/{character}")["sheet"]["concessions"]

    def offered(seat):
        return {move["type"]: move["example"] for move in group.view(seat)["legal_moves"]}

    seat = group.play_until("turn")["turn"]["acting"]
    while "frame_scene" not in offered(seat):
        group.step()
    before = concessions(seat)
    group.move(seat, **offered(seat)["frame_scene"])
    group.move(seat, **offered(seat)["trade_for_background"])
    version = group.move(seat, **offered(seat)["frame_scene"])["version"]
    assert concessions(seat) != before
    group.move(seat, "ask_take_back")
    for other in {0, 1, 2} - {seat}:
        group.move(other, "answer_take_back", agree=True)
    assert concessions(seat) == before
    assert group.events()[-1]["facts"] == {"version": version}
