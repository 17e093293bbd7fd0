import pytest

from tests.support.play import Game, cards

ONE_EACH = "King of Cups, 2 of Swords, pass, pass, 2 of Cups, 2 of Wands, Queen of Cups, pass"


def played(plays, requiring=("cups",), **call):
    game = Game().in_turn().rig({0: "King of Cups, 2 of Cups"}, kitty="Queen of Cups, King of Coins")
    return game.full(2, requiring, **call).trick(plays)


def routed(**call):
    game = Game().in_turn().rig({0: "2 of Cups, 3 of Cups"}, kitty="Queen of Cups, King of Cups")
    return game.full(2, **call).trick(
        "2 of Cups, Queen of Cups, pass, pass, King of Cups, pass, pass, 3 of Cups"
    )


def test_a_trick_is_bought_only_from_one_who_holds_one():
    assert played(ONE_EACH).choices(0, "buy_trick", "seat") == {2}


def test_the_gamemasters_trick_costs_four_and_each_player_sells_one():
    game = routed().do(0, "buy_trick", seat=1)
    assert "owes 4 points" in game.view().prompt
    assert game.do(0, "take_concessions").view().trick.kind == "showdown"


def test_a_showdown_deals_from_the_kitty_at_random_and_each_card_is_interpreted():
    dealt = set()
    for seed in range(6):
        game = played(ONE_EACH)
        game.rng.seed(seed)
        kitty = [*game.table.kitty]
        first, second = game.do(0, "stop_buying").view().trick.plays
        assert (first.seat, second.seat, first.card in kitty) == (0, 2, True)
        assert game.choices(2, "play_card") == {second.card}
        dealt.add(first.card)
    assert len(dealt) > 1


@pytest.mark.parametrize(
    ("dealt", "narrator", "outcome"),
    [("Ace of Cups, The World", 0, "success"), ("5 of Cups, 6 of Coins", 2, "standoff")],
)
def test_the_highest_suited_card_wins_a_showdown(dealt, narrator, outcome):
    game = showdown(dealt)
    assert (game.view().resolution.narrator, game.view().resolution.outcome) == (narrator, outcome)


@pytest.mark.parametrize("dealt", ["5 of Cups, 5 of Coins", "Death, The World"])
def test_a_tied_showdown_is_dealt_again(dealt):
    assert "The Showdown deals" in showdown(dealt).text


def showdown(dealt):
    game, picks = played(ONE_EACH).rig(kitty=dealt), cards(dealt)
    game.rng.choice = lambda kitty: picks.pop(0) if picks else kitty[0]
    return game.do(0, "stop_buying").do(0, "play_card").do(2, "play_card")


def test_a_loss_to_the_gamemaster_and_unmet_suits_are_one_payment():
    game = routed(requiring=["cups", "wands"]).do(0, "stop_buying")
    assert "owes 4 points: 2 for losing by 2 tricks to 0 and 2 for 1 Wands not played." in game.text
    game.do(0, "take_concessions")
    assert (game.view().resolution.outcome, game.awaited) == ("failure", 1)


def test_under_exposition_stakes_a_loss_is_free_and_a_success_but_unmet_suits_cost():
    game = routed(requiring=["cups", "wands"], stakes_type="exposition").do(0, "stop_buying")
    assert "owes 2 points: 2 for 1 Wands not played." in game.text
    assert (game.view().resolution.outcome, game.view().resolution.narrator) == ("success", 1)
