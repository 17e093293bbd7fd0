import pytest

from characters.rules.ready_made import READY_MADE
from games.rules.resolution.call import UNTRAINED
from games.rules.state import Mark
from tarot.cards import Card
from tests.support.play import Game, card, cards

TRUMP_TRICKS = {"name": "Basic Trump Tricks"}


def amber(character_class="young-amberite", players=4):
    game = Game(players, "amber", ready_made=[READY_MADE["amber"][0]] * players)
    return game.rewrite(0, character_class=character_class)


def drawing():
    return amber().at_first_draw().rate(0, coins=-2, cups=5, swords=0, wands=0).rig({0: ""})


@pytest.fixture
def game():
    return amber().in_turn()


@pytest.mark.parametrize(("character_class", "size"), [("weak-shadow", 3), ("master-amberite", 15)])
def test_class_sets_the_hand_size(character_class, size):
    assert len(amber(character_class).until("play_card").hand(0)) == size


def test_a_shadow_draws_from_a_deck_of_its_own_and_never_from_the_kitty():
    game = amber("strong-shadow").at_first_draw()
    assert all(each.is_shadow for each in game.hand(0))
    assert len(game.table.shadow.shoe + game.table.shadow.discards + game.hand(0)) == 46
    assert not game.rig({0: ""}).offer(0, "buy_card")


def test_a_forced_redraw_skips_trumps():
    game = drawing().rig(shoe="King of Coins, Death, Justice, Queen of Coins").do(0, "draw_card")
    assert game.do(0, "redraw").hand(0) == cards("Queen of Coins")


def test_a_search_for_a_suit_ends_with_the_third_extra_card():
    game = drawing().rig(shoe="2 of Wands, 3 of Wands, 4 of Wands, 5 of Wands, 6 of Cups")
    assert game.do(0, "draw_to_suit", suit="cups").hand(0) == cards("5 of Wands")


@pytest.mark.parametrize(
    ("bought", "price"),
    [("9 of Coins", 0), ("King of Cups", 1), ("10 of Coins", 1), ("Page of Coins", 2), ("Death", 2)],
)
def test_the_price_of_a_kitty_card(bought, price):
    assert drawing().rig(kitty=bought).do(0, "buy_card", card=bought).view().seats[0].penalty_count == price


@pytest.mark.parametrize(("skill", "value"), [("Fencing", 8), (UNTRAINED, 4), (None, 14)])
def test_a_skill_caps_the_characters_cards_and_nobody_elses(game, skill, value):
    game.rewrite(0, skills=[{"name": "Fencing", "points": 2}]).rig({0: "King of Cups"}, kitty="Queen of Cups")
    game.full(skill=skill).trick("King of Cups, Queen of Cups")
    assert [played.value for played in game.view().trick.plays] == [value, 13]


def test_challenge_cards_are_counted_first_and_set_one_at_a_time(game):
    game.rig({0: "9 of Cups"}).quick().do(1, "announce_challenges", count=2).set_challenges("5 of Cups")
    assert game.do(0, "meet_challenge", card="9 of Cups").offer(1, "set_challenges")


def test_the_gamemaster_draws_bonus_cards_for_the_opposition(game):
    game.rig({0: "2 of Cups"}, kitty="", shoe="King of Cups").do(0, "declare_action")
    game.do(1, "call_full_resolution").until("accept_claim").do(1, "accept_claim", opposition_bonus=1)
    assert card("King of Cups") in game.trick("2 of Cups").choices(1, "play_card")


def test_a_hand_must_follow_suit_and_a_required_suit_follows(game):
    game.rig({0: "2 of Coins", 1: "3 of Coins, 4 of Cups, King of Wands, Death"}).full().trick("2 of Coins")
    assert game.choices(1, "play_from_hand") == set(cards("3 of Coins, 4 of Cups"))


def test_only_a_card_in_suit_can_win(game):
    game.rig({0: "2 of Cups"}, kitty="King of Wands").full().trick("2 of Cups, King of Wands, pass, pass")
    assert game.view().resolution.outcome == "success"


def test_others_may_play_the_top_of_the_shoe_and_are_then_bound_to_it(game):
    game.rig({0: "2 of Cups"}, kitty="").full().trick("2 of Cups, 2 of Swords").rig(shoe="9 of Cups")
    game.do(2, "play_from_shoe")
    assert (game.choices(2, "play_card"), game.offer(2, "pass")) == ({card("9 of Cups")}, None)


def test_only_the_gamemaster_flushes(game):
    game.rig({0: "2 of Cups"}, kitty="Death").full().trick("2 of Cups")
    assert (bool(game.offer(1, "flush_kitty")), game.offer(1, "play_trump_and_flush")) == (True, None)


def test_the_gamemaster_too_replaces_a_card_from_the_shoe_and_a_trump_will_do(game):
    game.rig({0: "2 of Cups", 1: "Death, 2 of Wands"}).full().trick("2 of Cups")
    assert game.choices(1, "play_and_replace") == {card("Death")}
    game.do(1, "play_and_replace")
    assert (bool(game.offer(1, "draw_card")), game.offer(1, "buy_card")) == (True, None)


def test_no_trick_is_bought_and_the_showdown_is_from_the_shoe(game):
    game.rig({0: "Death"}, kitty="Justice").full().trick("Death, Justice, pass")
    game.rig(shoe="King of Cups, 2 of Cups, 3 of Cups, The Sun").trick("pass")
    assert [played.card for played in game.view().trick.plays][:2] == cards("King of Cups, 2 of Cups")


@pytest.mark.parametrize(("accept", "narrator"), [(True, 0), (False, 2)])
def test_a_supporting_winner_may_sell_the_narration(game, accept, narrator):
    game.rig({0: "2 of Cups"}, kitty="King of Cups").full().trick(
        "2 of Cups, 2 of Swords, King of Cups, pass"
    )
    game.do(0, "offer_for_narration", points=2).do(2, "answer_offer", accept=accept)
    assert bool(game.offer(0, "take_concessions")) == accept
    assert game.until("narrate").awaited == narrator


def test_a_minor_use_of_a_power_takes_a_face_card_or_trump_and_a_major_use_a_trump(game):
    game.rewrite(0, powers=[{"name": "Sorcery", "major": True}, {"name": "Cantrips"}])
    game.rig({0: "10 of Cups, Page of Cups, Death"})
    assert game.choices(0, "use_power") == set(cards("Page of Cups, Death"))
    assert game.choices(0, "use_major_power", "power") == {"Sorcery"}
    assert game.do(0, "use_major_power", card="Death").hand(0) == cards("10 of Cups, Page of Cups")


def test_trumping_the_action_may_take_over_the_scene(game):
    game.rig({1: "Justice", 3: "Death"}).do(0, "frame_scene")
    assert not game.offer(1, "trump_action")
    view = game.do(3, "trump_action", become_gamemaster=True).view()
    assert (view.turn.gamemaster, len(view.seats[3].reserve)) == (3, 2)
    assert game.do(0, "end_scene").view().turn.gamemaster == 1


def test_a_mark_outlasts_the_session_and_lets_its_owner_play_the_thing(game):
    game.rig({2: "Death", 3: "Justice"}).do(2, "mark_object", object="Grayswandir")
    assert game.refusal(3, "mark_object", object="grayswandir").code == "already_marked"
    game.do(0, "end_session").draw_seating().until("declare_action")
    assert game.choices(2, "roleplay", "npc") == {"Grayswandir"}


def test_in_a_flashback_everyone_plays_from_the_kitty(game):
    game.rig({0: "King of Cups"}, kitty="").do(0, "frame_scene", flashback=True).full()
    assert game.choices(0, "play_card") == set(game.table.kitty)
    assert not game.trick("2 of Swords").offer(1, "play_from_hand")


@pytest.mark.parametrize(("walked_before", "points"), [(False, 1), (True, 0)])
def test_the_pattern_is_difficulty_six_and_rewards_the_first_walk(game, walked_before, points):
    game.rewrite(0, walked_the_pattern=walked_before, powers=[], character_points=0).do(0, "walk_pattern")
    assert (game.choices(1, "call_full_resolution", "difficulty"), game.offer(1, "rule_on_action")) == (
        {6},
        None,
    )
    sheet = game.do(1, "call_full_resolution", stakes_type="exposition").until("end_turn").sheet(0)
    assert (sheet.character_points, len(sheet.powers)) == (points, 2 * points)


def test_a_trump_call_needs_the_tricks_and_a_receiver_with_psyche_or_blood(game):
    assert not game.rewrite(0, powers=[]).offer(0, "trump_call")
    game.rewrite(0, powers=[TRUMP_TRICKS])
    for seat, psyche, blood in [(1, 0, False), (2, -1, True), (3, -1, False)]:
        game.rate(seat, coins=psyche).rewrite(seat, blood_of_oberon=blood)
    assert game.choices(0, "trump_call", "seat") == {1, 2}
    assert game.do(0, "trump_call", seat=2).do(2, "answer_joining").view().turn.scene.cast == [0, 2]


def test_each_game_has_only_its_own_extras_and_rules_pages(game):
    assert not game.rig({0: "Death"}).choices(0, "declare_action", "alchemy")
    assert game.refusal(0, "draw_card").rule == "amber/drawing"
    assert Game().in_turn().rig({0: "Death"}).refusal(0, "mark_object", card="Death").code == "not_now"


def test_a_failed_walk_gives_nothing(game):
    game.rewrite(0, walked_the_pattern=False).do(0, "walk_pattern").do(1, "call_full_resolution")
    assert not game.do(0, "give_up").do(1, "narrate").sheet(0).walked_the_pattern


def test_a_shadows_penalty_card_is_discarded_in_place_of_a_draw():
    game = amber("strong-shadow").at_first_draw().rig({0: ""}, penalties={0: "Red Joker"})
    game.do(0, "work_off_penalty")
    assert (game.hand(0), game.table.shadow.discards[-1]) == ([], card("Red Joker"))


def test_a_player_holds_twenty_marks_at_most_and_may_give_one_up():
    game = Game(ruleset="amber").in_turn().rig({0: "Death"})
    game.table.marks = [Mark(f"Thing {number}", 0, Card.FOOL) for number in range(20)]
    assert not game.offer(0, "mark_object")
    assert game.do(0, "release_mark", object="Thing 3").offer(0, "mark_object")
