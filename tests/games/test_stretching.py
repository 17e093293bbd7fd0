import pytest

from tests.support.play import Game, card, cards


def stretching(hand, size, shoe="2 of Wands, 3 of Wands, 4 of Wands", aids=(), **call):
    game = Game().in_turn().rewrite(0, motivations=[{"name": "Love", "value": 2}, {"name": "Pride"}])
    game.rig({0: hand}, shoe="2 of Coins, " * len(aids) + shoe)
    game.do(0, "declare_action").do(1, "call_quick_resolution", stakes_type="stretch")
    game.do(0, "claim_bonuses", aids=aids).do(1, "accept_claim")
    return game.do(1, "set_stretch", cards=size, **call)


def failed(hand="Death, 5 of Cups, 6 of Cups, 7 of Cups", confirm_death=False, **call):
    game = stretching(hand, 1, shoe="The Tower", **call)
    return game.do(0, "play_stretch_card", card="Death", confirm_death=confirm_death).until("push_through")


def test_suited_cards_are_limited_by_the_points_of_the_motivations_that_apply():
    game = stretching("Death, 5 of Cups, 6 of Cups, 7 of Cups", 3, aids=["Love"])
    game.do(0, "play_stretch_card", card="5 of Cups").do(0, "play_stretch_card", card="6 of Cups")
    assert game.choices(0, "play_stretch_card") == {card("Death")}


def test_a_stretch_that_cannot_be_finished_can_only_be_refused():
    game = stretching("Death, 5 of Cups", 2)
    assert not game.offer(0, "play_stretch_card")
    assert game.do(0, "give_up").view().resolution.outcome == "failure"


def test_as_many_risk_cards_are_turned_and_then_there_are_exactly_three_challenges():
    game = stretching("Death, Justice", 2).do(0, "play_stretch_card").do(0, "play_stretch_card")
    assert list(game.latest[-1].cards) == cards("2 of Wands, 3 of Wands")
    refusal = game.refusal(1, "set_challenges", challenges=[{"suit": "cups", "rank": 5}])
    assert "exactly 3" in refusal.detail


def test_a_trump_among_the_risk_cards_is_interpreted_by_the_table_and_costs_five_points():
    game = failed()
    assert [event.seat for event in game.events if event.facts.get("to") == "risk"] == [1, 2, 3, 0]
    assert "owes 5 points" in game.do(0, "accept_failure").view().prompt
    game.do(0, "take_concessions")
    assert (game.view().resolution.outcome, game.awaited) == ("failure", 1)


def test_pushing_through_pays_at_the_end_and_survives_one_more_point():
    game = failed().do(0, "push_through")
    assert game.view().seats[0].pushing_through == card("The Tower")
    game.set_challenges("6 of Cups", "6 of Cups", "7 of Cups").do(0, "meet_challenge", card="5 of Cups")
    game.do(0, "take_concessions", concessions=[{"name": "A cut", "points": 1, "term": "long"}])
    game.do(0, "meet_challenge", card="6 of Cups").do(0, "meet_challenge", card="7 of Cups")
    assert "owes 5 points" in game.view().prompt
    game.do(0, "take_concessions")
    assert (game.view().resolution.outcome, game.sheet(0).dead) == ("success", False)


def test_a_second_point_kills_one_who_pushes_through():
    game = failed().do(0, "push_through").set_challenges("6 of Cups", "7 of Cups", "7 of Cups")
    game.do(0, "meet_challenge", card="5 of Cups")
    game.do(0, "take_concessions", concessions=[{"name": "A cut", "points": 1, "term": "long"}])
    game.do(0, "meet_challenge", card="6 of Cups")
    assert not game.offer(0, "take_concessions")
    assert game.do(0, "accept_death").sheet(0).dead


@pytest.mark.parametrize("agreed", [True, False])
def test_a_failed_stretch_kills_only_if_both_agreed(agreed):
    assert failed(deadly=True, confirm_death=agreed).do(0, "accept_failure").sheet(0).dead == agreed


def test_pushing_through_only_puts_off_an_agreed_death():
    game = failed(deadly=True, confirm_death=True).do(0, "push_through").until("meet_challenge")
    assert not game.sheet(0).dead
    assert game.do(0, "give_up").sheet(0).dead
