from collections import Counter
from random import Random

import pytest

from doors.problems import Refusal
from games.rules import engine, piles
from games.rules.play import Play
from games.rules.session.seating import rank_by_draw
from tests.support.play import Game, cards


def next_session(game):
    return game.do(0, "end_session").draw_seating().do(0, "start_session")


@pytest.mark.parametrize(("players", "decks"), [(3, 2), (4, 3), (5, 3), (6, 4)])
def test_the_shoe_grows_with_the_group(players, decks):
    assert Game(players).do(0, "start_session").view().shoe_count == decks * 78 - 9


def test_a_group_may_choose_its_decks():
    assert Game(3, decks=5).do(0, "start_session").view().shoe_count == 5 * 78 - 9


def test_a_session_needs_three_players_and_a_table_seats_six():
    assert Game(2).refusal(0, "start_session").code == "not_now"
    with pytest.raises(Refusal, match="seats 6"):
        engine.add_seat(Game(6).table, "seventh", Random(0))


def test_the_first_session_is_seated_by_a_draw():
    game = Game()
    game.table.next_seating = None
    drawn = next(event for event in game.do(0, "start_session").latest if event.type == "seating_drawn")
    assert game.view().order == drawn.facts["order"]


def test_suited_cards_are_seated_above_trumps_and_ties_draw_again():
    game = Game(5).in_turn()
    game.rig(shoe="The World, 5 of Cups, Ace of Wands, 5 of Coins, The Fool, 2 of Cups, 3 of Cups")
    assert rank_by_draw(Play(game.table, 0, game.rng), [0, 1, 2, 3, 4]) == [3, 1, 2, 0, 4]


def test_every_order_of_a_shuffle_is_as_likely():
    play = Play(Game().table, 0, Random(0))
    orders = Counter(tuple(piles.shuffle(play, cards("Death, Justice, Strength"))) for _ in range(6000))
    assert len(orders) == 6
    assert all(880 < seen < 1120 for seen in orders.values())


def test_hands_reserves_and_penalty_cards_carry_over_and_the_rest_is_shuffled():
    game = Game().in_turn().rig({0: "Death"}, reserve={0: "Justice"}, penalties={0: "The Sun"})
    seat = next_session(game).table.seats[0]
    assert (seat.hand, seat.reserve, seat.penalties) == (cards("Death"), cards("Justice"), cards("The Sun"))
    assert (game.view().phase, game.view().discards) == ("newsreel", [])


def test_every_player_starts_one_headline_and_then_the_characters_are_introduced():
    game = Game(3).until("introduce_character")
    plays = [event.seat for event in game.events if event.type == "card_played"]
    assert plays == [0, 1, 2, 1, 2, 0, 2, 0, 1]
    assert game.until("introduce_group").view().waiting_on == [0]
    assert game.step().view().waiting_on == [1, 2]


def test_introductions_left_undone_open_the_next_session_and_are_then_over():
    game = Game().until("introduce_character").do(1, "introduce_character")
    assert sorted(next_session(game).until("introduce_character").view().waiting_on) == [0, 2, 3]
    start = len(next_session(game.until("declare_action")).events)
    game.until("declare_action")
    assert not [event for event in game.events[start:] if "introduced" in event.type]


def test_turns_and_the_gamemaster_pass_to_the_left():
    game, roles = Game(3), []
    for _ in range(4):
        turn = game.until("end_turn").view().turn
        roles.append((turn.acting, turn.gamemaster))
        game.do(turn.acting, "end_turn")
    assert roles == [(0, 1), (1, 2), (2, 0), (0, 1)]


def test_a_newcomer_sits_last_and_draws_a_whole_hand():
    game = Game(3).in_turn()
    game.table, _ = engine.add_seat(game.table, "late", game.rng, stand_in=True)
    game.until("declare_action", 3)
    assert (game.view().order, len(game.hand(3))) == ([0, 1, 2, 3], 9)


def test_a_session_cannot_end_inside_a_resolution():
    assert Game().in_turn().quick("7 of Cups").refusal(0, "end_session").code == "not_now"


@pytest.mark.parametrize(("level", "earned"), [("potential", 1), ("experienced", 0)])
def test_potential_earns_a_point_every_fifth_session(level, earned):
    game = Game().rewrite(0, level=level, sessions=3).until("declare_action")
    assert next_session(game).sheet(0).character_points == 0
    assert next_session(game.until("declare_action")).sheet(0).character_points == earned


def test_plans_and_table_talk_are_kept_apart_from_the_story():
    game = Game().in_turn().do(2, "table_talk", text="Pizza?")
    assert [(event.channel, event.words) for event in game.latest] == [("talk", "Pizza?")]
    game.do(0, "end_session").draw_seating().do(2, "share_plan", plan="Find Halima")
    assert [(event.channel, event.words) for event in game.latest] == [("talk", "Find Halima")]


def test_each_card_is_offered_with_its_meaning_or_the_groups_own():
    game = Game(meanings=[{"card": "death", "upright": "A debt falls due"}]).until("play_card")
    hints = game.rig(kitty="Death, King of Cups").offer(0, "play_card").hints["card"]
    assert hints["death"] == "A debt falls due"
    assert "stealth" in hints["cups-king"]


def test_a_refusal_says_what_the_table_waits_for_and_what_can_be_done():
    game = Game().until("play_card").rig(kitty="Death")
    early = game.refusal(1, "play_card", card="Death")
    assert (early.code, game.view().prompt in early.detail) == ("not_your_turn", True)
    assert "You can: play_card" in game.refusal(0, "end_turn").detail
    absent = game.refusal(0, "play_card", card="The Sun")
    assert (absent.code, absent.errors[0].field, "Choose death," in absent.detail) == (
        "not_a_choice",
        "card",
        True,
    )
