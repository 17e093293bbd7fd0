import pytest

from doors.problems import Refusal
from tests.journals.quests import Knight

GENTLE = [
    "fool",
    "hermit",
    "chariot",
    "devil",
    "judgement",
    "coins-2",
    "coins-3",
    "coins-6",
    "coins-9",
    "swords-3",
]
NINE_CUPS = ["cups-2", "cups-3", "cups-4", "cups-5", "cups-6", "cups-7", "cups-8", "cups-9", "cups-page"]


def refused(knight, type, **fields):
    before = knight.quest.model_dump()
    with pytest.raises(Refusal) as refusal:
        knight.move(type, **fields)
    assert knight.quest.model_dump() == before
    return refusal.value.code


def test_creation_takes_three_minors_and_a_trump_then_all_78_are_in_the_deck():
    knight = Knight()
    assert refused(knight, "draw", card="fool") == "wrong_arcana"
    assert refused(knight, "draw") == "card_needed"
    knight.draw("VIX of Cups")
    assert refused(knight, "draw", card="9 cups") == "already_drawn"
    knight.draw("coins-1").draw("swords-king")
    assert refused(knight, "draw", card="wands-2") == "wrong_arcana"
    origins = knight.draw("death").view.origins
    for origin, facts in zip(
        origins, ["parents Perilous", "prayers Grail", "captains Grail", "vulture"], strict=True
    ):
        assert all(fact in origin.text for fact in facts.split())
    assert (len(knight.go_on().next.choices["card"]), knight.view.phase) == (78, "deed")
    assert (len(knight.live("passion")), len(knight.live("binding"))) == (3, 3)


def test_a_digital_deck_takes_no_card():
    assert refused(Knight("digital"), "draw", card="cups-2") == "not_a_choice"


def test_a_year_is_five_deeds_and_a_chanson_and_no_card_comes_twice():
    knight = Knight.made().play(*GENTLE[:4]).draw(GENTLE[4]).go_on().go_on()
    assert (knight.view.phase, refused(knight, "draw", card="sun")) == ("chanson", "not_now")
    assert refused(knight.go_on(), "draw", card="The Fool") == "already_drawn"


def test_the_sheet_shows_the_deeds_that_made_struck_and_restored_a_trait():
    knight = Knight.made().draw("fool").move("create_trait", kind="binding", name="Wren").go_on()
    wren = knight.draw("temperance").strike("Wren").go_on().trait("Wren")
    assert (wren.struck, wren.made_by, wren.struck_by) == (True, 1, 2)
    assert refused(knight.draw("cups-5"), "strike", target=wren.id) == "not_a_choice"
    wren = knight.until("draw").draw("coins-8").move("choose_binding", binding=wren.id).trait("Wren")
    assert (wren.struck, wren.account) == (False, "Gained: Deed 1 · Struck: Deed 2 · Restored: Deed 4")


def test_only_courses_that_can_be_paid_are_open():
    knight = Knight.made(passions=2).draw("swords-8").until("choose_course")
    assert knight.next.choices["course"] == [1, 2]
    assert refused(knight, "choose_course", course=3) == "not_a_choice"


@pytest.mark.parametrize(("bindings", "forced"), [(0, 2), (1, 1), (2, 0)])
def test_the_page_of_swords_forces_bindings_until_two_are_live(bindings, forced):
    knight = Knight.made(bindings=bindings).draw("swords-page")
    for _ in range(forced):
        assert refused(knight, "decline_trait") == "not_now"
        knight.go_on()
    for _ in range(2 - forced):
        knight.move("decline_trait")
    assert len(knight.next.choices["target"]) == 2


def empress(bindings):
    return (
        Knight.made(bindings=bindings)
        .draw("empress")
        .move("create_trait", kind="binding", name="Gold")
        .go_on()
    )


@pytest.mark.parametrize(("bindings", "left", "ending"), [(4, 1, None), (2, 0, "spent")])
def test_striking_the_empress_strikes_three_more(bindings, left, ending):
    knight = empress(bindings).draw("tower").strike("Gold").until("create_trait", "write_deed")
    assert (len(knight.live("binding")), knight.ending) == (left, ending)


def test_the_king_of_cups_keeps_one_binding_and_can_bring_the_empress_down():
    knight = empress(3).draw("cups-king")
    assert knight.move("choose_binding", binding=knight.trait("Gold").id).live("binding") == ["Gold"]
    knight.move("take_back").move("choose_binding", binding=knight.trait("binding 1").id).until("write_deed")
    assert (knight.live("binding"), knight.ending) == ([], "spent")


@pytest.mark.parametrize("suit", ["coins", "swords", "wands"])
def test_an_ace_sends_its_king_back_once(suit):
    knight = Knight.made().play(f"{suit}-1").draw(f"{suit}-king")
    view = knight.view
    assert (view.returned_king, view.wards, view.kings, view.cards_left) == (f"{suit}-king", [], [], 77)
    assert view.prompt == "Turn card 2 of year 1."
    assert knight.play(f"{suit}-king").view.kings == [f"{suit}-king"]


def test_the_fourth_king_ends_the_quest_after_his_steps_his_deed_and_a_chanson():
    knight = Knight.made(5, 5).play("coins-king", "wands-king", "cups-king").draw("swords-king")
    assert (knight.ending, knight.next.type) == (None, "create_trait")
    assert [knight.go_on().view.phase for _ in range(4)] == ["deed", "chanson", "epilogue", "ended"]
    assert (knight.ending, knight.offers) == ("fourth_king", {})


@pytest.mark.parametrize(("landed", "ending"), [("face_up", "worthy"), ("face_down", "unworthy")])
def test_ten_cups_under_the_ace_bring_the_toss(landed, ending):
    knight = Knight.made(9, 9).play("cups-queen", *GENTLE[:4], NINE_CUPS[0], "cups-1", *NINE_CUPS[1:3])
    assert knight.view.cups == []
    assert knight.play(*NINE_CUPS[3:]).view.cups == NINE_CUPS
    assert knight.play("cups-king", *GENTLE[4:7]).next.type == "draw"
    assert (knight.play(GENTLE[7]).next.type, knight.view.kings) == ("toss_the_ace", ["cups-king"])
    assert refused(knight, "toss_the_ace", text="There it is.") == "not_a_choice"
    knight.move("toss_the_ace", text="There it is.", landed=landed)
    assert (knight.ending, refused(knight, "take_back")) == (ending, "nothing_to_take_back")


def test_the_foretold_day_comes_once_and_only_while_its_passion_stands():
    knight = Knight.made().draw("coins-1").move("create_trait", kind="passion", name="Vision").go_on()
    assert "The field" in knight.move("fulfil_vision", binding="The field").live("binding")
    assert "fulfil_vision" not in knight.offers
    assert "fulfil_vision" in knight.move("take_back").offers
    assert "fulfil_vision" not in knight.draw("world").strike("Vision").offers


def test_a_struck_deed_stays_and_can_pay_for_a_knight_with_no_passion():
    knight = Knight.made(passions=0).play("fool").draw("coins-4").move("choose_course", course=1)
    deed = knight.move("strike", target="deed-1").view.years[0].deeds[0]
    assert (deed.struck, deed.entry.text) == (True, "…")


def test_the_old_name_stays_struck():
    view = Knight.made().draw("coins-5").move("rename_knight", name="The Asker").view
    assert [(name.name, name.struck) for name in view.names] == [("Dame Isaut", True), ("The Asker", False)]


def test_a_chanson_is_recalled_after_the_first_year():
    knight = Knight.made().play(*GENTLE).draw("coins-7")
    assert knight.next.choices == {"year": [1, 2]}
    assert knight.move("recall_chanson", year=2).view.years[2].deeds[0].changes == [
        "Sung again: the Chanson of year 2"
    ]


def test_shared_bindings_stay_live_and_are_marked():
    traits = Knight.made().play("swords-1").view.traits
    assert [(trait.name, trait.struck) for trait in traits if trait.shared] == [
        ("binding 1", False),
        ("…", False),
    ]


def test_choices_are_taken_back_as_far_as_the_card_and_the_words_are_offered_again():
    knight = Knight.made().draw("tower")
    before = knight.view
    knight.go_on().go_on().move("write_deed", text="I ran.").move("take_back")
    assert (knight.next.example.text, knight.view.years[0].deeds[0].entry) == ("I ran.", None)
    knight.move("take_back").move("take_back")
    assert (knight.view.traits, knight.view.card) == (before.traits, before.card)
    assert refused(knight, "take_back") == "nothing_to_take_back"


def test_under_the_x_card_a_prompt_is_set_aside_at_no_cost():
    knight = Knight.made().draw("swords-6").go_on()
    assert refused(knight, "set_card_aside") == "not_now"
    knight.move("play_safety_card", signal="x").move("set_card_aside")
    assert (knight.view.traits, knight.view.years) == (Knight.made().view.traits, [])
    assert refused(knight, "draw", card="swords-6") == "already_drawn"


def test_a_pause_stops_play_and_boundaries_are_kept():
    knight = Knight.made().move("set_boundary", kind="veil", topic="Drowning").move("pause")
    assert {offer.group for offer in knight.offers.values()} == {"table"}
    assert refused(knight, "draw", card="sun") == "not_now"
    assert [each.topic for each in knight.move("resume").view.safety.boundaries] == ["Drowning"]
    assert knight.move("lift_boundary", topic="Drowning").view.safety.boundaries == ()


def test_abandoning_goes_to_the_final_sentence_and_can_be_taken_back():
    knight = Knight.made().draw("tower").move("abandon_quest")
    assert (knight.next.type, knight.ending) == ("write_final_sentence", "abandoned")
    assert knight.move("take_back").next.type == "strike"
