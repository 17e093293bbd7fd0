import pytest

from tests.support.play import Game, card, cards


def taker(plays, requiring=("wands",)):
    """Who takes a first trick in which seat 0 leads and seat 1 is Gamemaster."""
    lead, *others = plays.split(", ")
    game = Game().in_turn().rig({0: f"{lead}, The Fool"}, kitty=", ".join(c for c in others if c != "pass"))
    game.full(2, requiring).trick(plays)
    return next((seat.seat for seat in game.view().seats if seat.tricks), None)


@pytest.mark.parametrize(
    ("plays", "seat"),
    [
        ("8 of Coins, 9 of Coins, pass, pass", 1),
        ("8 of Coins, King of Cups, pass, pass", 0),
        ("6 of Coins, King of Cups, pass, pass", 1),
        ("6 of Coins, Queen of Cups, pass, pass", 0),
        ("8 of Coins, Justice, Queen of Wands, pass", 2),
        ("Death, 8 of Cups, 9 of Swords, pass", 2),
        ("Ace of Coins, The World, The Sun, pass", 0),
        ("Death, Justice, The Sun, The Moon", None),
    ],
)
def test_the_highest_card_takes_it_with_another_suit_halved_and_a_trump_never(plays, seat):
    assert taker(plays) == seat


@pytest.mark.parametrize(
    ("plays", "seat"),
    [
        ("2 of Coins, 9 of Wands, 9 of Coins, pass", 2),
        ("9 of Coins, 9 of Coins, pass, pass", 0),
        ("2 of Coins, 9 of Coins, 9 of Coins, pass", 1),
        ("2 of Coins, 3 of Coins, 9 of Coins, 9 of Coins", None),
    ],
)
def test_a_tie_goes_to_the_suit_led_then_the_leader_then_the_gamemaster(plays, seat):
    assert taker(plays) == seat


def test_the_winner_leads_and_a_tie_goes_to_the_acting_player_before_the_gamemaster():
    game = Game().in_turn().rig({0: "2 of Cups, 9 of Coins"}, kitty="King of Cups, 2 of Coins, 9 of Coins")
    game.full(3).trick("2 of Cups, 2 of Swords, King of Cups, pass")
    assert (game.awaited, game.offer(2, "pass")) == (2, None)
    game.trick("2 of Coins, pass, 9 of Coins, 9 of Coins")
    assert [seat.tricks for seat in game.view().seats] == [1, 0, 1, 0]


def test_after_a_passed_trick_the_same_player_leads():
    game = Game().in_turn().rig({0: "Death, Justice"}, kitty="The Sun").full(2)
    assert game.trick("Death, The Sun, pass, pass").awaited == 0


def test_the_acting_player_and_the_gamemaster_cannot_pass():
    game = Game().in_turn().rig({0: "2 of Cups"}).full()
    assert not game.offer(0, "pass")
    assert not game.trick("2 of Cups").offer(1, "pass")


@pytest.mark.parametrize(
    ("hand", "requiring", "leads"),
    [
        ("2 of Cups, 2 of Wands, Death", ["cups", "wands", "wands"], "2 of Wands"),
        ("2 of Cups, 2 of Wands, Death", ["cups", "wands"], "2 of Cups, 2 of Wands"),
        ("2 of Cups, Death", ["cups", "wands", "wands"], "2 of Cups, Death"),
    ],
)
def test_the_first_lead_is_of_the_suit_most_required(hand, requiring, leads):
    game = Game().in_turn().rig({0: hand}).full(3, requiring)
    assert game.choices(0, "play_card") == set(cards(leads))


def test_a_card_that_cannot_be_led_says_why():
    game = Game().in_turn().rig({0: "2 of Cups, Death"}).full()
    assert game.offer(0, "play_card").hints["card"]["death"] == "You must lead Cups."
    assert "You must lead Cups." in game.refusal(0, "play_card", card="Death").detail


def test_a_bonus_card_does_not_force_the_lead_and_meets_a_requirement():
    game = Game().in_turn().rewrite(0, motivations=[{"name": "Love"}])
    game.rig({0: "2 of Wands"}, kitty="", shoe="King of Cups").do(0, "declare_action")
    game.do(1, "call_full_resolution", difficulty=1, required_suits=["cups"]).do(0, "accept_difficulty")
    game.do(0, "claim_bonuses", aids=["Love"]).do(1, "accept_claim")
    assert game.choices(0, "play_card") == set(cards("2 of Wands, King of Cups"))
    assert game.trick("King of Cups, 2 of Swords, pass, pass").offer(0, "narrate")


def test_an_acting_player_with_no_card_takes_a_penalty_and_the_lead_moves_left():
    game = Game().in_turn().rig({0: ""}).full()
    assert (game.view().seats[0].penalty_count, game.awaited) == (1, 1)
    assert game.offer(1, "play_card").label == "Lead the trick"


def test_a_reserve_card_is_played_like_one_from_the_kitty():
    game = (
        Game().in_turn().rig({0: "2 of Cups"}, kitty="", reserve={0: "3 of Cups", 1: "King of Cups"}).full()
    )
    assert game.choices(0, "play_card") == {card("2 of Cups")}
    assert game.trick("2 of Cups, King of Cups").view().seats[1].reserve == []


def test_the_gamemaster_flushes_once_by_right_and_anyone_once_with_a_trump():
    game = Game().in_turn().rig({0: "2 of Cups, 3 of Cups", 2: "Death, Justice"}).full(2).trick("2 of Cups")
    old = [*game.table.kitty]
    assert game.do(1, "flush_kitty").view().discards[-9:] == old
    assert not game.offer(1, "flush_kitty")
    game.rig(kitty="").trick("2 of Swords")
    assert not game.offer(2, "flush_kitty")
    assert "flushes the kitty" in game.do(2, "play_trump_and_flush", card="Death").text
    game.rig(kitty="").trick("pass, 3 of Cups, 2 of Swords")
    assert not game.offer(2, "play_trump_and_flush")


def test_a_supporting_player_replaces_a_card_once_and_only_on_following_suit():
    hands = {0: "King of Cups, 3 of Cups", 1: "4 of Cups", 2: "5 of Cups, 6 of Cups, 5 of Coins, Death"}
    game = Game().in_turn().rig(hands, kitty="").full(2).trick("King of Cups")
    assert (bool(game.offer(1, "play_from_hand")), game.offer(1, "play_and_replace")) == (True, None)
    assert game.trick("2 of Swords").choices(2, "play_and_replace") == set(cards("5 of Cups, 6 of Cups"))
    game.rig(shoe="5 of Wands").do(2, "play_and_replace", card="5 of Cups").until("pass", 3)
    assert len(game.hand(2)) == 4
    assert not game.trick("pass, 3 of Cups, 3 of Swords").offer(2, "play_and_replace")


def test_the_call_is_checked():
    game = Game().in_turn().do(0, "declare_action")
    too_many = game.refusal(1, "call_full_resolution", difficulty=1, required_suits=["cups", "cups"])
    in_a_stretch = game.refusal(1, "call_full_resolution", stakes_type="stretch", background_tricks=1)
    assert (too_many.code, in_a_stretch.code) == ("too_many_requirements", "no_background_tricks")


def test_the_acting_player_may_back_out_on_hearing_the_difficulty():
    game = Game().in_turn().do(0, "declare_action").do(1, "call_full_resolution").do(0, "give_up")
    assert (game.view().resolution.outcome, game.awaited) == ("failure", 1)
