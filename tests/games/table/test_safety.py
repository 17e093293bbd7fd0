import pytest
from django.test import Client

from accounts.models import User
from doors import wire
from doors.models import Receipt
from games.rules import snapshot
from play.rules.safety import MOST_BOUNDARIES
from tests.support.play import Game

UNSIGNED = [
    ("play_safety_card", {"signal": "x", "about": "The spiders."}),
    ("clear_safety_card", {}),
    ("play_safety_card", {"signal": "n"}),
    ("set_boundary", {"kind": "line", "topic": "Spiders"}),
    ("lift_boundary", {"topic": "Spiders"}),
    ("pause", {}),
    ("resume", {}),
]


def test_the_table_and_the_log_are_the_same_whoever_uses_a_safety_tool():
    def used_by(seat):
        game = Game().in_turn().full()
        return [
            (snapshot.encode(game.do(seat, type, **fields).table), wire.encode(game.latest))
            for type, fields in UNSIGNED
        ]

    assert used_by(0) == used_by(1) == used_by(3)


def test_what_follows_a_resumption_does_not_name_who_resumed():
    def resumed_by(seat):
        game = Game().in_turn().do(0, "pause")
        game.table.seats[0].vacant = True
        return wire.encode(game.do(seat, "resume").latest)

    assert resumed_by(2) == resumed_by(3)


def test_an_x_card_stays_up_over_an_n_or_an_o_until_it_is_put_away():
    game = Game().do(1, "play_safety_card", signal="x", about="That dog")
    game.do(2, "play_safety_card", signal="n").do(3, "play_safety_card", signal="o")
    assert (game.view().safety.card, game.view().safety.about) == ("x", "That dog")
    assert game.do(0, "clear_safety_card").view().safety.card is None


def test_a_pause_stops_every_move_of_the_game_and_anyone_resumes():
    game = Game().in_turn().do(2, "pause")
    assert not game.view().waiting_on
    assert {move.group for seat in range(4) for move in game.view(seat).legal_moves} == {"table"}
    assert game.refusal(0, "end_turn").code == "paused"
    game.do(3, "resume").do(0, "end_turn")


def test_a_topic_has_one_boundary_and_lines_come_first():
    game = Game().do(0, "set_boundary", kind="veil", topic="Torture")
    game.do(1, "set_boundary", kind="yes_please", topic="Cats").do(
        2, "set_boundary", kind="line", topic="torture"
    )
    assert [(b.kind, b.topic) for b in game.view().safety.boundaries] == [
        ("line", "torture"),
        ("yes_please", "Cats"),
    ]


def test_boundaries_stop_at_their_limit():
    game = Game()
    for number in range(MOST_BOUNDARIES):
        game.do(0, "set_boundary", topic=f"Topic {number}")
    assert game.refusal(0, "set_boundary", kind="line").code == "not_now"


def test_stars_and_wishes_are_signed_and_follow_a_session():
    game = (
        Game().in_turn().do(0, "end_session").do(2, "share_stars_and_wishes", star="The duel", wish="Ships")
    )
    assert [(event.seat, event.words) for event in game.latest] == [(2, "The duel"), (2, "Ships")]


@pytest.mark.parametrize("door", ["rest", "graphql", "console"])
def test_an_x_card_sent_twice_is_played_once_and_its_receipt_names_nobody(group, door):
    player, before = group.players[1], group.view()["version"]
    player.headers["Idempotency-Key"] = "0b9c2f1e-x"
    browser = Client()
    browser.force_login(User.objects.get(pk=player.id))
    move = {"type": "play_safety_card", "signal": "x"}
    query = "mutation($c: ID!, $m: JSON) { makeMove(campaign: $c, body: $m) { safety { card } } }"
    for _ in range(2):
        if door == "rest":
            assert group.move(1, **move)["safety"]["card"] == "x"
        elif door == "graphql":
            assert player.graphql(query, c=group.id, m=move)["data"]["makeMove"]["safety"]["card"] == "x"
        else:
            assert browser.post(f"/console{group.path}/table/", move | {":key": "abc"}).status_code == 302
    assert group.view()["version"] == before + 1
    assert group.events()[-1]["seat"] is None
    (receipt,) = Receipt.objects.all()
    assert receipt.user_id is None
    assert len(receipt.reply) < 300, "it has no room for a view"


def test_two_players_who_happen_on_the_same_key_each_have_their_card_played(group):
    before = group.view()["version"]
    for seat in (1, 2):
        group.players[seat].headers["Idempotency-Key"] = "1"
        group.move(seat, "play_safety_card", signal="x")
    assert group.view()["version"] == before + 2
