"""Where one feature meets another: absence, death and deadlines inside scenes and Resolutions."""

from random import Random

import pytest

from games.rules import engine, stand_ins
from games.rules.play import SERVER
from games.rules.state import Pace
from games.rules.table import company, deadlines
from tests.games.table.positions import positions
from tests.games.table.test_archive import archive_of, opened
from tests.support.play import Game, card


def vacate(game, seat):
    return game.change(lambda play: company.vacate(play, seat))


def together(game, *partners, joint="cooperative"):
    game.with_cast(*partners).do(0, "declare_joint_action", partners=partners, joint=joint)
    for seat in partners:
        game.do(seat, "agree_to_action")
    return game


def at_a_shared_challenge():
    game = together(Game().in_turn(), 2).do(1, "call_quick_resolution").until("set_challenges")
    return game.rig({0: "4 of Cups", 2: "5 of Cups"}).set_challenges("7 of Cups", "7 of Cups")


def pushing(game):
    game.table.seats[0].pushing = game._spare(card("The Moon"))
    return game


def stood_in_for(game, seeds=range(40)):
    """The events of a missed deadline, for many choices that a stand-in might make."""
    game.table.pace = Pace(1, "stand_in")
    outcomes = (engine.change(game.table, SERVER, Random(seed), deadlines.lapse) for seed in seeds)
    return {event.type for _, events in outcomes for event in events}


@pytest.mark.parametrize("leave", [lambda game: game.do(0, "skip_seat", seat=2), lambda g: vacate(g, 2)])
def test_an_absent_partner_leaves_the_challenge_to_the_others(leave):
    game = leave(at_a_shared_challenge())
    assert (game.view().waiting_on, game.view().resolution.outcome) == ([0], None)
    assert not game.offer(0, "pass")


def test_a_partner_who_passed_may_meet_the_next_challenge():
    game = at_a_shared_challenge().do(2, "pass").do(0, "meet_challenge", card="4 of Cups")
    assert game.do(0, "take_concessions").do(2, "take_concessions").view().waiting_on == [0, 2]


def test_an_absent_partner_pays_their_half_and_does_not_undo_what_was_paid_for():
    game = at_a_shared_challenge().do(0, "meet_challenge", card="4 of Cups").do(0, "take_concessions")
    game.do(0, "skip_seat", seat=2)
    assert "concession_taken" in {event.type for event in game.latest}
    assert game.view().resolution.outcome is None


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_the_story_has_words_for_whatever_an_absent_seat_does(ruleset):
    said = set()
    for table in positions(ruleset):
        seat = engine.waiting_on(table)[0]
        _, events = engine.change(table, SERVER, Random(0), lambda play, n=seat: company.vacate(play, n))
        said |= {event.words for event in events}
    assert len(said) > 5
    assert "…" not in said


def test_a_stand_in_gives_no_consent_for_a_late_player():
    game = Game().in_turn().with_cast(2).do(0, "declare_conflict", opponent=2)
    assert "action_agreed" not in stood_in_for(game)


def test_a_stand_in_chooses_no_successor_for_a_late_player():
    game = Game().in_turn().do(0, "frame_scene").do(0, "narrate_death")
    assert "character_seated" not in stood_in_for(game)


def test_a_stand_in_buys_no_trick_with_a_life():
    game = Game().in_turn().rig({0: "2 of Cups"}, kitty="King of Cups").full()
    pushing(game.trick("2 of Cups, King of Cups, pass, pass"))
    assert game.offer(0, "buy_trick").example.confirm_death
    assert {stand_ins.choose(game.table, 0, Random(seed)).type for seed in range(40)} == {"stop_buying"}


def test_a_vow_is_no_way_round_the_limit_on_one_who_pushes_through():
    game = pushing(Game().in_turn().rig({0: "Death"}).quick("7 of Cups"))
    assert "concessions" not in game.choices(0, "trump_resolution", "kept_as")
    assert "next_scene" in game.choices(0, "trump_resolution", "kept_as")


def test_a_change_declared_for_the_dead_does_not_pass_to_their_successor():
    game = Game().in_turn().do(0, "frame_scene").do(0, "raise_motivation", name="Revenge")
    game.do(0, "narrate_death").do(0, "bring_in_character").until("end_turn").do(0, "end_turn")
    assert "Revenge" not in [motivation.name for motivation in game.sheet(0).motivations]


def test_a_dead_guests_successor_is_not_in_the_scene():
    game = Game().in_turn().with_cast(2).do(2, "narrate_death").do(2, "bring_in_character")
    assert game.view().turn.scene.cast == [0]


def test_a_gamemaster_whose_character_is_dead_keeps_the_oppositions_bonus_cards():
    game = Game(ruleset="amber").in_turn().with_cast(1).do(1, "narrate_death").do(0, "end_scene")
    game.do(0, "declare_action").do(1, "call_full_resolution").until("accept_claim")
    game.do(1, "accept_claim", opposition_bonus=2).do(1, "bring_in_character")
    assert len(game.view().seats[1].bonus) == 2


def test_one_who_fails_alone_at_cross_purposes_loses_their_bonus_cards():
    game = together(Game().in_turn(), 2, joint="cross_purposes")
    game.do(1, "call_full_resolution", stakes_type="stretch").until("give_up", 0).until("set_stretch")
    game.table.seats[0].bonus.append(game._spare(card("King of Cups")))
    assert game.do(1, "set_stretch").do(0, "give_up").view().seats[0].bonus == []


def test_a_seat_that_sits_out_the_turn_cannot_take_over_its_scene():
    game = vacate(Game(ruleset="amber").in_turn().rig({3: "Death"}), 3).do(0, "end_turn").until("frame_scene")
    game.do(1, "frame_scene").change(lambda play: engine.hand_over(play, 3, "heir", False))
    assert game.refusal(3, "trump_action", card="Death").code == "not_your_turn"


def test_a_newcomer_does_not_inherit_the_marks_of_a_seat():
    game = Game(6, "amber").in_turn().rig({3: "Death"}).do(3, "mark_object", object="The well")
    vacate(game, 3).do(0, "end_turn").change(lambda play: company.add_seat(play, "newcomer", False))
    assert game.view().marks == []


def test_a_standing_pass_does_not_pass_in_the_free_exposition_of_ones_own_turn():
    game = Game().in_turn()
    for seat in range(4):
        game.do(seat, "set_standing_pass")
    assert game.do(0, "call_exposition").do(0, "play_card").awaited == 1
    assert game.do(1, "play_card").awaited == 0


def test_a_vacant_seat_has_no_vote():
    game = vacate(Game().in_turn(), 3).do(0, "appeal").do(2, "vote", agree=True)
    assert "2 for and 0 against, of 3" in game.text


def test_whoever_speaks_for_the_group_may_appeal_once_their_own_character_is_in_it():
    game = Game(3).in_turn().with_cast(1, 2).do(0, "declare_conflict", opponent=1).do(1, "agree_to_action")
    assert game.do(2, "call_full_resolution").offer(1, "appeal")


def with_an_opposition_card_to_come():
    return together(Game(3).in_turn(), 1, 2).full(declared=True)


def in_a_contest_played_below_zero():
    game = Game().in_turn().with_cast(2).do(0, "declare_conflict").do(2, "agree_to_action")
    game.do(1, "call_quick_resolution").until("set_contest").rig({0: "King of Swords"})
    return game.do(1, "set_contest").trick("King of Swords")


def in_a_showdown_after_a_player_has_left():
    game = vacate(Game(ruleset="amber"), 1)
    game.table.next_seating = [0, 2, 3]
    game.in_turn().rig({0: "Death"}, kitty="Justice").full().trick("Death, Justice, pass")
    assert game.view().trick.kind == "showdown"
    return game


@pytest.mark.parametrize(
    "position",
    [with_an_opposition_card_to_come, in_a_contest_played_below_zero, in_a_showdown_after_a_player_has_left],
)
def test_an_archive_opens_where_a_frames_numbers_are_not_seats(position):
    table = position().table
    assert opened(archive_of(table), Random(0)).stack == table.stack
