import pytest

from tests.support.play import Game


@pytest.fixture
def game():
    return Game().in_turn()


def test_a_flashback_is_announced_with_its_scene(game):
    assert game.do(0, "frame_scene", title="The well", flashback=True).text == "Flashback: The well"
    assert game.view(3).turn.scene.flashback


def test_a_supporting_player_speaks_only_as_an_npc_that_was_delegated(game):
    assert not game.do(0, "frame_scene").offer(2, "roleplay")
    game.do(1, "delegate_npc", npc="The imam", seat=2)
    assert game.do(2, "roleplay", npc="The imam").text == "The imam:"
    assert game.refusal(2, "roleplay").code == "not_in_scene"
    assert not game.do(0, "end_scene").offer(2, "roleplay")


def test_what_the_gamemaster_starts_is_resolved_as_the_players_answer(game):
    assert not game.offer(2, "confront")
    game.do(1, "confront", action="Bandits block the road")
    assert game.view(0).legal_moves[0].label == "Answer with an action"
    assert game.do(0, "declare_action").view().resolution.actors == [0]


@pytest.mark.parametrize("caller", [0, 1])
def test_free_exposition_goes_round_from_its_caller_until_all_pass(game, caller):
    assert not game.offer(2, "call_exposition")
    game.rig(kitty="").do(caller, "call_exposition")
    assert (game.view().phase, game.awaited) == ("exposition", caller)
    game.trick("2 of Swords, pass, pass, 3 of Swords, pass, pass, pass")
    assert game.view().phase == "exposition"
    assert game.trick("pass").view().phase == "turn"


def test_its_caller_may_end_free_exposition_once_all_have_had_a_say(game):
    assert not game.rig(kitty="").do(0, "call_exposition").offer(0, "end_exposition")
    assert game.trick("2 of Swords, pass, pass, pass").do(0, "end_exposition").view().phase == "turn"


def test_a_call_that_most_overrule_is_made_again(game):
    game.do(0, "declare_action").do(1, "call_full_resolution", difficulty=6)
    game.do(2, "appeal").do(0, "vote", agree=True).do(3, "vote", agree=True)
    assert game.offer(1, "call_quick_resolution")


def test_a_call_stands_on_a_tied_vote(game):
    game.quick("King of Cups").do(0, "appeal").do(1, "vote", agree=False).do(2, "vote", agree=False)
    assert game.offer(0, "meet_challenge")


def test_overruling_challenges_reopens_only_those_not_yet_met(game):
    game.rig({0: "9 of Cups"}).quick("2 of Cups", "King of Cups").do(0, "meet_challenge", card="9 of Cups")
    game.do(0, "appeal").do(2, "vote", agree=True).do(3, "vote", agree=True).set_challenges("5 of Wands")
    assert [(each.rank, each.met) for each in game.view().resolution.challenges] == [(2, True), (5, False)]
