import pytest

from tests.support.play import Game


def scene(flashback=False, numbers=None, **sheet):
    base = {
        "motivations": [{"name": "Love", "value": 2}, {"name": "Pride"}],
        "motivation_cap": 2,
        "motivation_pool": 2,
        "background": [{"name": "Horse", "established": True}, {"name": "Sword"}],
        "background_pool": 4,
        "concessions": [{"name": "Debt", "points": 3}],
        "practiced_rite": "Sunni",
        "familiar_rites": ["Ismaili"],
    }
    game = Game(starting_numbers=numbers).in_turn().rewrite(0, **base | sheet)
    return game.do(0, "frame_scene", flashback=flashback)


def after(game, move, **fields):
    return game.do(0, move, **fields).do(0, "end_scene").sheet(0)


def values(sheet):
    return {motivation.name: motivation.value for motivation in sheet.motivations}, sheet.motivation_pool


def test_a_declared_change_takes_effect_as_its_scene_ends_and_names_that_scene():
    game = scene().do(0, "raise_motivation", name="Revenge")
    assert values(game.sheet(0)) == ({"Love": 2, "Pride": 1}, 2)
    assert values(game.do(0, "end_turn").sheet(0)) == ({"Love": 2, "Pride": 1, "Revenge": 1}, 1)
    assert game.latest[0].facts == {"character": "character0", "session": 1, "scene": 1}


def test_a_scene_changes_one_thing_and_nothing_changes_without_one():
    assert not scene().do(0, "raise_motivation").offer(0, "lower_motivation")
    assert not scene().do(0, "end_scene").offer(0, "raise_motivation")


def test_a_point_moves_between_a_motivation_and_the_pool_within_the_cap():
    assert values(after(scene(), "lower_motivation", name="Love")) == ({"Love": 1, "Pride": 1}, 3)
    assert values(after(scene(), "raise_motivation", name="pride")) == ({"Love": 2, "Pride": 2}, 1)
    assert scene().refusal(0, "raise_motivation", name="Love").code == "motivation_cap"
    assert not scene(motivation_pool=0).offer(0, "raise_motivation")


def test_the_player_of_a_declared_scene_narrates_whoever_wins():
    game = scene().do(0, "raise_motivation").rig({0: "2 of Cups"}, kitty="King of Cups").full()
    game.trick("2 of Cups, King of Cups, pass, pass").do(0, "stop_buying").do(0, "take_concessions")
    assert (game.view().resolution.outcome, game.awaited) == ("failure", 0)


@pytest.mark.parametrize(("agree", "pride"), [(True, 2), (False, 1)])
def test_after_the_fact_the_other_players_decide(agree, pride):
    game = scene().do(0, "roleplay").do(0, "raise_motivation", name="Pride")
    assert game.view().waiting_on == [1, 2, 3]
    game.do(1, "vote", agree=agree).do(2, "vote", agree=agree)
    assert (values(game.sheet(0))[0]["Pride"], game.awaited) == (pride, 0)


def test_a_declared_change_that_has_become_impossible_lapses():
    game = scene().do(0, "raise_motivation").rewrite(0, motivation_pool=0)
    assert "lapses" in game.do(0, "end_scene").text


def test_background_is_established_from_its_pool_and_deactivated_without_a_scene():
    game = scene()
    sheet = after(game, "establish_background", name="Sword")
    assert ([item.established for item in sheet.background], sheet.background_pool) == ([True, True], 3)
    sheet = game.do(0, "drop_background", name="Horse").sheet(0)
    assert ([item.established for item in sheet.background], sheet.background_pool) == ([False, True], 4)


def test_a_possession_is_noted_for_nothing_and_can_be_lost():
    game = scene().do(0, "note_background", name="Astrolabe")
    noted = game.sheet(0).background[-1]
    assert (noted.kind, noted.established, game.sheet(0).background_pool) == ("possession", False, 4)
    assert len(game.do(0, "drop_background", name="Astrolabe").sheet(0).background) == 2


def test_two_points_of_concessions_buy_a_background_point():
    sheet = after(scene(), "trade_for_background", concessions=[{"name": "A rival", "points": 2}])
    assert (sheet.concessions[-1].points, sheet.background_pool) == (2, 5)
    one = [{"name": "A rival", "points": 1}]
    assert scene().refusal(0, "trade_for_background", concessions=one).code == "wrong_total"


def test_a_scene_removes_a_long_term_concession():
    assert after(scene(), "remove_concession", name="Debt").concessions == ()


def test_a_rite_is_learned_with_background_and_practiced_only_in_a_present_scene():
    sheet = after(scene(flashback=True), "learn_from_background", subject="rite", name="Coptic")
    assert (sheet.familiar_rites, sheet.background_pool) == (("Ismaili", "Coptic"), 3)
    assert not scene(flashback=True).offer(0, "change_rite")
    assert scene().refusal(0, "change_rite", rite="Coptic").code == "not_a_choice"
    sheet = after(scene(), "change_rite", rite="Ismaili")
    assert (sheet.practiced_rite, sheet.familiar_rites) == ("Ismaili", ("Sunni",))


def test_broad_items_cost_two_where_a_group_allows_them_and_only_one_element_is_broad():
    assert scene().refusal(0, "raise_motivation", broad=True).code == "not_a_choice"
    game = scene(numbers={"broad_motivations": True, "broad_background": True})
    assert after(game, "raise_motivation", name="Justice for all", broad=True).motivation_pool == 0
    assert (
        after(game.do(0, "frame_scene"), "establish_background", name="Wealth", broad=True).background_pool
        == 2
    )
    assert game.do(0, "frame_scene").choices(0, "establish_background", "broad") == {False}


def test_character_points_buy_what_they_do_at_creation():
    game = scene(character_points=6, cultures=[{"name": "Turkish", "level": "secondary"}], professions=[])
    cups = game.sheet(0).attributes.cups
    game.do(0, "raise_attribute", suit="cups").do(0, "raise_motivation_cap")
    game.do(0, "learn", subject="culture", name="Turkish").do(0, "learn", subject="profession", name="Smith")
    assert game.refusal(0, "learn", subject="culture", name="Turkish").code == "at_the_top"
    assert game.choices(0, "learn", "subject") == {"profession", "culture"}
    sheet = game.do(0, "end_scene").do(0, "learn", subject="rite", name="Druze").sheet(0)
    assert (sheet.attributes.cups, sheet.motivation_cap, sheet.motivation_pool) == (cups + 1, 3, 3)
    assert (sheet.cultures[0].level, sheet.professions[0].level) == ("home", "hobby")
    assert (sheet.character_points, game.offer(0, "learn")) == (0, None)
