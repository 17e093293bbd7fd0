import pytest

from tests.support.play import Game, cards


@pytest.fixture
def game():
    game = Game().in_turn()
    game.rewrite(
        0,
        motivations=[{"name": "Love", "value": 2}, {"name": "Pride"}, {"name": "Hope", "value": 0}],
        background=[{"name": "Horse", "established": True}, {"name": "Sword"}],
        concessions=[{"name": "Debt", "points": 3}],
        motivation_pool=0,
    )
    game.rig({0: "2 of Cups"}, shoe="King of Cups, Queen of Cups")
    return game.do(0, "declare_action").do(1, "call_quick_resolution")


def drawn(game):
    seat = game.view().seats[0]
    return len(seat.bonus), seat.penalty_count


def test_only_what_is_active_or_established_can_be_claimed(game):
    assert game.choices(0, "claim_bonuses", "aids") == {"Love", "Pride", "Horse"}
    assert game.choices(0, "claim_bonuses", "hindrances") == {"Love", "Pride", "Debt"}


@pytest.mark.parametrize(
    ("aids", "hindrances", "bonus_and_penalty"),
    [(["Love"], [], (1, 0)), (["Love", "Horse"], ["Debt"], (1, 0)), (["Horse"], ["Debt", "Pride"], (0, 1))],
)
def test_each_gives_one_card_whatever_its_value_and_they_cancel(game, aids, hindrances, bonus_and_penalty):
    game.do(0, "claim_bonuses", aids=aids, hindrances=hindrances).do(1, "accept_claim")
    assert drawn(game) == bonus_and_penalty


def test_the_gamemaster_may_amend_the_claim(game):
    game.do(0, "claim_bonuses", aids=["Love", "Horse"]).do(1, "amend_claim", hindrances=["Debt"])
    assert drawn(game) == (0, 1)


def test_a_bonus_card_that_is_not_played_is_lost(game):
    game.do(0, "claim_bonuses", aids=["Love"]).do(1, "accept_claim").set_challenges("2 of Cups")
    game.do(0, "meet_challenge", card="2 of Cups").do(0, "narrate")
    assert (drawn(game), game.hand(0), game.view().discards[-1:]) == ((0, 0), [], cards("King of Cups"))


def test_a_motivation_bought_off_costs_no_card_and_cannot_be_the_next_established(game):
    game.do(0, "claim_bonuses", aids=["Love"], hindrances=["Pride"]).do(1, "accept_claim")
    sheet = game.do(0, "buy_off_motivation", motivation="Pride").sheet(0)
    assert (drawn(game), sheet.motivations[1].value, sheet.motivation_pool) == ((1, 0), 0, 1)
    game.until("frame_scene").rewrite(0, motivation_pool=2).do(0, "frame_scene")
    assert game.refusal(0, "raise_motivation", name="pride").code == "just_bought_off"
    game.do(0, "raise_motivation", name="Hope").do(0, "frame_scene").do(0, "raise_motivation", name="Pride")
    assert game.do(0, "end_scene").sheet(0).motivations[1].value == 1
