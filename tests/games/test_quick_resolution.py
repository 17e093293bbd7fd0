import pytest

from tests.support.play import Game, cards


@pytest.fixture
def game():
    return Game().in_turn().rig({0: "9 of Cups, King of Wands, The Sun, The Moon"})


@pytest.mark.parametrize(
    ("play", "text"),
    [
        ({"card": "9 of Cups"}, "9 of Cups against Queen of Cups: 4 points short."),
        ({}, "No card against Queen of Cups: 13 points short."),
        ({"aid": "The Sun"}, "No card (The Sun adds 5, making 5) against Queen of Cups: 8 points short."),
        ({"card": "King of Wands"}, "King of Wands (off suit, halved to 7) against Queen of Cups: 6 points"),
        ({"card": "King of Wands", "aid": "The Sun"}, "halved to 7; The Sun adds 5, making 12) against"),
        ({"card": "9 of Cups", "aid": "The Sun"}, "making 14) against Queen of Cups: met."),
    ],
)
def test_what_a_card_counts_against_a_challenge(game, play, text):
    assert text in game.quick("Queen of Cups").do(0, "meet_challenge", **play).text


def test_what_each_card_would_count_is_shown_beforehand(game):
    hints = game.quick("8 of Cups").offer(0, "meet_challenge").hints["card"]
    assert hints["cups-9"].startswith("Counts 9: met.")
    assert hints["wands-king"].startswith("Counts 7: 1 point short.")


def test_the_gamemaster_narrates_a_failure(game):
    game.quick("Queen of Cups").do(0, "meet_challenge", card="9 of Cups").do(0, "give_up")
    assert (game.view().resolution.outcome, game.awaited) == ("failure", 1)
    assert game.do(1, "narrate").view().phase == "turn"


def test_there_are_at_most_three_challenges_and_no_exposition_stakes(game):
    game.do(0, "declare_action")
    assert game.choices(1, "call_quick_resolution", "stakes_type") == {"challenge", "stretch"}
    four = [{"suit": "cups", "rank": 5}] * 4
    game.do(1, "call_quick_resolution").until("set_challenges")
    assert game.refusal(1, "set_challenges", challenges=four).code == "wrong_number_of_challenges"


@pytest.mark.parametrize("term", ["long", "short"])
def test_only_a_long_term_concession_lets_the_gamemaster_revise_a_challenge(game, term):
    game.quick("10 of Cups", "5 of Wands").do(0, "meet_challenge", card="9 of Cups")
    game.do(0, "take_concessions", concessions=[{"name": "Fear", "points": 1, "term": term}])
    assert bool(game.offer(1, "revise_challenge")) == (term == "long")
    if term == "long":
        assert game.do(1, "revise_challenge", rank=8).view().resolution.challenges[1].rank == 8


def test_the_last_to_play_narrates_a_resolution_cut_short(game):
    game.rig(kitty="").full(2).trick("9 of Cups, 2 of Swords").do(0, "cut_short")
    assert (game.view().resolution.outcome, game.awaited) == ("cut_short", 1)


def test_an_action_that_is_not_in_doubt_is_simply_narrated(game):
    game.do(0, "declare_action").do(1, "rule_on_action", narration="It works.")
    assert (game.view().resolution, game.awaited) == (None, 0)


def test_alchemy_takes_a_trump_from_the_hand(game):
    assert game.choices(0, "declare_action", "alchemy") == set(cards("The Sun, The Moon"))
    assert "works alchemy with The Sun" in game.do(0, "declare_action", alchemy="The Sun").text
    assert game.hand(0) == cards("9 of Cups, King of Wands, The Moon")


@pytest.mark.parametrize("kept_as", ["concessions", "motivation", "next_scene"])
def test_trumping_the_resolution_records_a_vow_and_starts_a_full_resolution(game, kept_as):
    before = game.rewrite(0, motivation_pool=1).sheet(0)
    game.quick("King of Cups").do(0, "trump_resolution", card="The Sun", vow="A pilgrimage", kept_as=kept_as)
    sheet = game.sheet(0)
    assert [(vow.name, vow.kept_as) for vow in sheet.vows] == [("A pilgrimage", kept_as)]
    assert len(sheet.concessions) - len(before.concessions) == (kept_as == "concessions")
    assert before.motivation_pool - sheet.motivation_pool == (kept_as == "motivation")
    assert (game.view().phase, game.offer(1, "call_quick_resolution")) == ("full_resolution", None)
    assert game.do(1, "call_full_resolution").view().trick.kind == "trick"


def test_a_vow_of_a_scene_claims_the_next_one_in_the_present(game):
    game.rewrite(0, vows=[{"name": "A vigil", "kept_as": "next_scene"}])
    assert game.do(0, "frame_scene", flashback=True).sheet(0).vows
    assert "owed to" in game.do(0, "frame_scene").text
    assert game.sheet(0).vows == ()
