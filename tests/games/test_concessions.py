import pytest

from tests.support.play import Game, cards


def owing(points, hand="2 of Wands, 3 of Wands", immune=False):
    game = Game().in_turn().rig({0: f"Ace of Cups, {hand}"})
    if immune:
        game.do(0, "choose_script_immunity", immune=True)
    return game.quick(f"{points + 1} of Cups").do(0, "meet_challenge", card="Ace of Cups")


def split(*points, term="short"):
    return [{"name": f"Setback {n}", "points": n, "term": term} for n in points]


def routed(immune):
    """Four unmet requirements and a loss: far more than six points, with no choice."""
    game = Game().in_turn().rig({0: ""})
    if immune:
        game.do(0, "choose_script_immunity", immune=True)
    game.full(4, ["cups"] * 4)
    while not any(event.type == "concessions_owed" for event in game.latest):
        game.step()
    return game


@pytest.mark.parametrize("points", [(3,), (3, 2)])
def test_a_payment_must_add_up_exactly(points):
    assert owing(4).refusal(0, "take_concessions", concessions=split(*points)).code == "wrong_total"


def test_a_long_term_concession_goes_on_the_sheet_and_costs_no_card():
    game = owing(2).do(0, "take_concessions", concessions=split(2, term="long"))
    assert (game.sheet(0).concessions[-1].name, len(game.hand(0))) == ("Setback 2", 2)
    assert game.latest[0].facts["character"] == "character0"


def test_each_card_that_the_player_lacks_becomes_a_penalty_card():
    seat = owing(5).do(0, "take_concessions", concessions=split(3, 2)).view().seats[0]
    assert (seat.hand_count, seat.penalty_count) == (0, 3)


def test_the_player_chooses_the_cards_or_loses_the_lowest():
    hand = "The Sun, King of Cups, 2 of Wands"
    assert owing(1, hand).do(0, "take_concessions").hand(0) == cards("The Sun, King of Cups")
    chosen = owing(1, hand).do(0, "take_concessions", cards=cards("The Sun"))
    assert chosen.hand(0) == cards("King of Cups, 2 of Wands")
    assert (
        owing(2, hand).refusal(0, "take_concessions", cards=cards("The Sun")).code == "wrong_number_of_cards"
    )
    assert (
        owing(2, hand).refusal(0, "take_concessions", cards=cards("The Sun, The Sun")).code == "card_not_held"
    )


def test_six_points_can_be_borne_and_seven_are_failure_or_a_confirmed_death():
    assert owing(6).offer(0, "take_concessions")
    game = owing(7)
    assert [move.type for move in game.view(0).legal_moves if move.group == "play"] == [
        "give_up",
        "accept_death",
    ]
    game.do(0, "accept_death", confirm_death=True)
    assert (game.sheet(0).dead, game.hand(0), game.view().resolution.outcome) == (True, [], "success")


def test_a_forced_payment_of_more_than_six_kills():
    assert routed(immune=False).sheet(0).dead


def test_script_immunity_stops_a_forced_payment_at_six_and_bars_a_chosen_death():
    assert "owes 6 points" in routed(immune=True).view().prompt
    assert not owing(7, immune=True).offer(0, "accept_death")


def test_the_dead_keep_their_seat_and_bring_in_another_with_a_new_hand():
    game = owing(7).do(0, "accept_death").do(0, "narrate").do(0, "end_turn")
    game.until("declare_action", 3)
    assert game.view().turn.gamemaster == 0
    name = game.offer(0, "bring_in_character").choices["ready_made"][0]
    game.do(0, "bring_in_character", ready_made=name).do(3, "end_turn").until("declare_action", 0)
    assert (game.sheet(0).name, game.sheet(0).dead, len(game.hand(0))) == (name, False, 9)


def test_a_player_may_narrate_their_own_death():
    assert Game().in_turn().do(0, "frame_scene").do(0, "narrate_death").sheet(0).dead


@pytest.mark.parametrize(("answer", "dead"), [("attempt_anyway", True), ("withdraw", False)])
def test_the_impossible_kills_only_after_a_warning(answer, dead):
    game = Game().in_turn().do(0, "declare_action").do(1, "rule_impossible")
    assert game.do(0, answer).sheet(0).dead == dead


def test_a_full_sheet_refuses_a_long_term_concession_and_leaves_another_way():
    game = owing(1).rewrite(0, concessions=[{"name": "Old", "points": 1}] * 100)
    assert game.refusal(0, "take_concessions", concessions=split(1, term="long")).code == "sheet_full"
    assert game.do(0, "take_concessions").offer(0, "narrate")


def test_a_death_before_the_last_challenge_cuts_the_action_short():
    game = Game().in_turn().quick("King of Cups", "2 of Cups").do(0, "meet_challenge").do(0, "accept_death")
    assert (game.view().resolution.outcome, game.awaited) == ("cut_short", 0)
