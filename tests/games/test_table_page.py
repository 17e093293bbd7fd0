"""What the table's page puts in front of a player."""

import pytest

from games.rules.rulesets import RULESETS
from tests.games.test_random_play import moves_made
from tests.support.oauth import browser_of
from tests.support.tables import gather


def in_a_scene(group):
    """The Acting Player, and the one who is not the Gamemaster."""
    turn = group.play_until("turn")["turn"]
    while group.next_move()[1]["type"] != "frame_scene":
        group.step()
    group.step()
    acting = turn["acting"]
    return acting, next(seat for seat in range(3) if seat not in (acting, turn["gamemaster"]))


def test_questions_and_the_take_back_are_in_sight_and_a_partner_sees_what_they_join(group):
    acting, guest = in_a_scene(group)

    def page(seat):
        return browser_of(group.players[seat]).get(f"/console{group.path}/table/").text

    assert "move-ask_take_back" in page(acting).partition('id="tools"')[0]
    group.move(acting, "invite_to_scene", seat=guest, intent="Help me.")
    alerts = page(guest).partition('id="table"')[0]
    assert ("invites you into the scene" in alerts, "move-answer_joining" in alerts) == (True, True)
    group.move(guest, "answer_joining", seat=guest, accept=True)
    together = {"action": "We plead.", "stakes": "Mercy.", "partners": [guest], "joint": "cross_purposes"}
    group.move(acting, "declare_joint_action", **together)
    assert "Each for their own ends" in page(guest)


def test_a_deadline_says_what_follows_it(group):
    group.play_until("newsreel")
    group.host.ok("PUT", f"{group.path}/deadline", {"minutes": 1, "then": "pause"})
    page = browser_of(group.host).get(f"/console{group.path}/table/").text
    assert "(in under a minute), or play is paused." in page


@pytest.mark.parametrize(
    ("ruleset", "has", "lacks"),
    [("amber", "Play from shoe", "Buy trick"), ("star-moon-cross", "Buy trick", "Play from shoe")],
)
def test_the_closed_moves_are_those_of_this_game(new_caller, ruleset, has, lacks):
    group = gather(new_caller, ruleset=ruleset)
    page = browser_of(group.host).get(f"/console{group.path}/table/moves/").text
    now, _, closed = page.partition("Closed for now")
    assert "Start session 1" in now
    assert (has in closed, lacks in closed, "Start session" in closed) == (True, False, False)
    assert not RULESETS[ruleset].lacks() & set(moves_made(ruleset, 4))
