import pytest

from tests.support.play import Game, cards


def joint(players, *partners, kind="cooperative"):
    game = Game(players).in_turn().with_cast(*partners)
    game.do(0, "declare_joint_action", partners=partners, joint=kind)
    for seat in partners:
        game.do(seat, "agree_to_action")
    return game


def tricks(game, hands, kitty="", shoe="", **call):
    game.do(game.awaited, "call_full_resolution", difficulty=call.pop("difficulty", 1), **call)
    return game.until("play_card").rig(hands, kitty=kitty, shoe=shoe)


def conflict(aggressor=0, opponent=2, **agreement):
    game = Game().in_turn().with_cast(*{aggressor, opponent} - {0})
    return game.do(aggressor, "declare_conflict", opponent=opponent).do(
        opponent, "agree_to_action", **agreement
    )


def result(game):
    return game.view().resolution.outcome, game.view().resolution.narrator


def test_joining_takes_consent_either_way():
    game = Game().in_turn().do(0, "frame_scene").do(2, "ask_to_join").do(0, "invite_to_scene", seat=3)
    assert (game.view().turn.scene.cast, game.offer(2, "answer_joining")) == ([0], None)
    game.do(0, "answer_joining", seat=2, accept=True).do(3, "answer_joining", accept=False)
    assert game.view().turn.scene.cast == [0, 2]


def test_an_invitation_that_is_never_answered_blocks_nothing():
    game = Game().in_turn().do(0, "frame_scene").do(0, "invite_to_scene", seat=2)
    assert game.view().waiting_on == (0,)
    assert game.do(0, "end_turn").view().turn.acting == 1


def test_a_partner_who_never_answers_is_left_out():
    game = Game().in_turn().with_cast(2).do(0, "declare_joint_action").do(0, "stop_waiting")
    assert (game.view().resolution.joint, game.awaited) == ("solo", 1)


def test_the_gamemaster_is_the_first_to_the_left_who_is_not_in_the_scene():
    assert Game().in_turn().with_cast(1, 2).view().turn.gamemaster == 3


def test_a_partner_draws_now_and_misses_their_next_turn():
    game = joint(4, 1).rig({1: ""}).do(2, "call_quick_resolution").until("claim_bonuses")
    assert len(game.hand(1)) == 2
    assert game.until("end_turn").do(0, "end_turn").view().turn.acting == 2


def test_in_a_cooperative_quick_resolution_anyone_meets_a_challenge_and_the_others_pay_half():
    game = joint(4, 2).do(1, "call_quick_resolution").until("set_challenges").rig({2: "4 of Cups"})
    seven = [{"suit": "cups", "rank": 7}] * 7
    assert "1 to 6" in game.refusal(1, "set_challenges", challenges=seven).detail
    game.set_challenges("7 of Cups").do(2, "meet_challenge", card="4 of Cups")
    assert (game.awaited, "owes 3 points" in game.view().prompt) == (2, True)
    game.do(2, "take_concessions")
    assert (game.awaited, "owes 2 points" in game.view().prompt) == (0, True)
    assert result(game.do(0, "take_concessions")) == ("success", 0)


LOW = "2 of Coins, 3 of Coins, 4 of Coins, Ace of Coins, "


def test_with_all_acting_each_also_plays_for_the_opposition_which_must_outrank_if_it_can():
    hands = {0: "9 of Cups, 2 of Cups", 1: "3 of Cups, 4 of Cups", 2: "5 of Cups, 6 of Cups"}
    shoe = LOW + "10 of Cups, King of Cups, Death, 2 of Wands, " + LOW + "Ace of Wands"
    game = tricks(joint(3, 1, 2), hands, shoe=shoe, difficulty=2).trick("9 of Cups")
    assert game.choices(0, "play_card") == set(cards(LOW))
    assert game.trick("2 of Coins, 3 of Cups").choices(1, "play_card") == set(cards("King of Cups"))
    game.trick("King of Cups, 5 of Cups, 2 of Coins")
    assert game.view().resolution.opposition_tricks == 1
    assert (game.awaited, game.offer(1, "play_card").label) == (1, "Play an Opposition Card")
    assert game.trick("Ace of Wands").choices(1, "play_card") == set(cards("4 of Cups"))


def test_with_a_majority_the_gamemaster_has_an_extra_card_and_a_tie_is_a_standoff():
    hands = {0: "King of Cups, 2 of Cups", 1: "3 of Cups, 4 of Cups", 2: "5 of Cups, 6 of Cups"}
    game = tricks(joint(4, 1, 2), hands, kitty="Queen of Cups", difficulty=2)
    game.trick("King of Cups, 3 of Cups, 5 of Cups, 2 of Swords")
    assert len(game.view().face_up) == 8
    game.trick("pass, 2 of Cups, 4 of Cups, 6 of Cups, Queen of Cups, pass").do(0, "stop_buying")
    assert result(game) == ("standoff", 0)


def test_with_half_or_fewer_the_gamemaster_pools_to_the_left_and_the_pool_may_flush():
    game = tricks(joint(5, 2), {0: "2 of Cups", 2: "3 of Cups"}, kitty="King of Cups")
    game.trick("2 of Cups, 2 of Swords, 3 of Cups")
    assert game.offer(3, "flush_kitty")
    assert not game.trick("King of Cups").offer(4, "flush_kitty")
    game.trick("pass").do(0, "stop_buying")
    assert result(game) == ("failure", 1)
    assert [game.awaited, game.do(0, "take_concessions").awaited] == [0, 2]


@pytest.mark.parametrize(("second_names", "winner"), [(5, 5), (4, None)])
def test_other_supporting_players_pool_if_they_agree_on_a_narrator(second_names, winner):
    hands = {0: "2 of Cups, 3 of Cups", 2: "4 of Cups, 5 of Cups"}
    game = tricks(joint(6, 2), hands, kitty="King of Cups, Queen of Cups", difficulty=2)
    game.trick("2 of Cups, 2 of Swords, 4 of Cups, pass, King of Cups, pass")
    game.trick("2 of Wands, Queen of Cups, 3 of Cups, 3 of Swords, 5 of Cups, pass").do(0, "stop_buying")
    game.do(4, "pool_tricks", narrator=5).do(5, "pool_tricks", narrator=second_names)
    assert game.view().resolution.narrator == winner


def test_cross_purposes_take_a_quick_resolution_each():
    game = joint(4, 2, kind="cross_purposes").do(1, "call_quick_resolution").until("meet_challenge")
    assert game.view().resolution.actors == [0]
    assert game.do(0, "give_up").do(1, "narrate").view().resolution.actors == [2]


def test_at_cross_purposes_each_must_take_more_tricks_than_the_gamemaster():
    game = tricks(joint(4, 2, kind="cross_purposes"), {0: "2 of Cups", 2: "King of Cups"})
    game.trick("2 of Cups, 2 of Swords, King of Cups, pass").do(0, "stop_buying")
    judged = {event.seat: event.facts["won"] for event in game.latest if event.type == "stakes_judged"}
    assert (judged, game.view().resolution.narrator) == ({0: False, 2: True}, 2)


def test_at_cross_purposes_one_who_backs_out_fails_alone():
    game = joint(4, 2, kind="cross_purposes").do(1, "call_full_resolution").until("accept_difficulty")
    game.do(0, "give_up").do(2, "accept_difficulty")
    assert (game.view().resolution.actors, game.view().resolution.outcome) == ([2], None)


def test_a_conflict_needs_the_opponents_agreement():
    game = Game().in_turn().with_cast(2).do(0, "declare_conflict").do(2, "decline_action")
    assert (game.view().resolution, game.awaited) == (None, 0)


@pytest.mark.parametrize("draw_now", [True, False])
def test_the_acting_players_opponent_keeps_their_turn_and_draws_once(draw_now):
    game = conflict(opponent=1, draw_now=draw_now).rig({1: ""}).do(2, "call_quick_resolution")
    assert len(game.until("claim_bonuses").hand(1)) == 2 * draw_now
    game.until("end_turn").do(0, "end_turn").until("end_turn")
    assert (game.view().turn.acting, len(game.hand(1))) == (1, 2)


def test_a_quick_conflict_moves_the_challenge_card_until_both_pass():
    game = conflict().do(1, "call_quick_resolution").until("set_contest")
    game.rig({0: "5 of Swords, 9 of Cups, Death", 2: "6 of Swords"})
    game.do(1, "set_contest", primary_suits=["swords"], rank=7, suit="swords")
    assert game.choices(0, "play_card") == set(cards("5 of Swords"))
    ranks = [
        game.trick(play).view().resolution.contest_rank
        for play in ("5 of Swords", "6 of Swords", "9 of Cups")
    ]
    assert ranks == [2, 8, 4]
    assert "owes 4 points" in game.trick("pass, pass").view().prompt
    assert result(game.do(0, "give_up")) == ("failure", 2)


@pytest.mark.parametrize(
    ("plays", "expected"),
    [
        ("9 of Cups, 2 of Swords, 8 of Cups, pass", ("success", 0)),
        ("9 of Cups, 2 of Swords, 10 of Cups, pass", ("failure", 2)),
        ("9 of Cups, King of Cups, 8 of Cups, pass", ("standoff", 1)),
    ],
)
def test_a_full_conflict_is_a_standoff_unless_one_of_the_two_wins(plays, expected):
    game = tricks(conflict(), {0: "9 of Cups", 2: "8 of Cups, 10 of Cups"}, kitty="King of Cups").trick(plays)
    assert result(game.until("narrate")) == expected


def test_two_guests_can_fight_in_anothers_scene_and_both_spend_their_turn():
    game = conflict(aggressor=2, opponent=3).do(1, "call_quick_resolution").until("claim_bonuses")
    assert [seat.misses_turn for seat in game.view().seats] == [False, False, True, True]


def test_a_trump_cannot_be_played_in_a_quick_conflict_and_an_opponents_trick_costs_four():
    quick = conflict().do(1, "call_quick_resolution").until("set_contest").rig({0: "Death, 2 of Cups"})
    assert quick.do(1, "set_contest").choices(0, "play_card") == set(cards("2 of Cups"))
    full = tricks(conflict(), {0: "2 of Cups", 2: "9 of Cups"})
    full.trick("2 of Cups, 2 of Swords, 9 of Cups, pass").do(0, "buy_trick", seat=2)
    assert "owes 4 points" in full.view().prompt


def test_partners_meet_suit_requirements_together_and_share_one_stretch():
    game = tricks(joint(4, 2), {0: "9 of Wands", 2: "King of Cups"})
    assert game.trick("9 of Wands, 2 of Swords, King of Cups, pass").offer(0, "narrate")
    game = joint(4, 2).do(1, "call_quick_resolution", stakes_type="stretch").until("set_stretch")
    game.rig({0: "Death"}, shoe="2 of Cups").do(1, "set_stretch").do(0, "play_stretch_card")
    assert game.offer(1, "set_challenges")


def test_an_invitation_lapses_with_its_scene():
    game = Game().in_turn().do(0, "frame_scene").do(0, "invite_to_scene", seat=2)
    assert game.offer(2, "answer_joining")
    assert not game.do(0, "frame_scene").offer(2, "answer_joining")


ALL_LOW = {0: "2 of Cups", 1: "3 of Cups", 2: "4 of Cups"}
KING_FIRST = "King of Cups, 2 of Wands, 3 of Wands, 4 of Wands, " + LOW + LOW


def lost_to_the_opposition(kind):
    game = tricks(joint(3, 1, 2, kind=kind), ALL_LOW, shoe=KING_FIRST)
    return game.trick("2 of Cups, King of Cups, 3 of Cups, 2 of Coins, 4 of Cups, 2 of Coins")


def test_with_all_acting_the_player_to_the_left_narrates_a_loss_and_each_partner_pays_half():
    game = lost_to_the_opposition("cooperative").do(0, "stop_buying")
    assert result(game) == ("failure", 1)
    game.until("narrate")
    assert [event.seat for event in game.events if event.type == "concession_taken"] == [0, 1, 2]


def test_at_cross_purposes_opposition_cards_take_the_gamemasters_tricks_and_each_buys_alone():
    game = lost_to_the_opposition("cross_purposes").do(0, "stop_buying").do(1, "stop_buying")
    game.do(2, "buy_trick").until("narrate")
    judged = {event.seat: event.facts["won"] for event in game.events if event.type == "stakes_judged"}
    assert judged == {0: False, 1: False, 2: True}


def test_at_cross_purposes_each_stretches_and_meets_the_suit_requirements_alone():
    game = joint(4, 2, kind="cross_purposes").do(1, "call_full_resolution", stakes_type="stretch")
    game.until("set_stretch").rig({0: "Death"}, shoe="2 of Cups")
    game.do(1, "set_stretch").do(0, "play_stretch_card").do(1, "set_stretch")
    assert game.awaited == 2
    game = tricks(joint(4, 2, kind="cross_purposes"), {0: "9 of Wands", 2: "King of Cups"})
    game.trick("9 of Wands, 2 of Swords, King of Cups, pass").do(0, "stop_buying")
    assert (game.awaited, "owes 2 points" in game.view().prompt) == (0, True)
