from dataclasses import replace
from unittest.mock import patch

import pytest

from characters.rules.attributes import ranges
from characters.rules.classes import CLASSES
from characters.rules.creation import begin, ranges_of
from characters.rules.ready_made import READY_MADE
from characters.rules.rulesets import CREATION_RULES, register
from characters.rules.rulesets.amber import AMBER
from characters.rules.starting import PointPools, StartingNumbers
from tarot.cards import Suit
from tests.characters.sheets import changed, faults, rows

FAMILY = [*AMBER.blank.motivations, *rows("name kind", *((name, "family") for name in "ABCD"))]


def of_class(slug, **fields):
    quarter, rest = divmod(CLASSES[slug].points, 4)
    finished = {
        "character_class": slug,
        "attributes": dict.fromkeys(Suit, quarter) | {Suit.COINS: quarter + rest},
        "motivations": FAMILY,
        "concessions": [{"name": "Exiled", "points": 3}],
    }
    return changed(AMBER.blank, **finished | fields)


@pytest.mark.parametrize("slug", CLASSES)
def test_a_character_of_every_class_can_be_finished(slug):
    assert faults(of_class(slug)) == []
    sheet = begin(of_class(slug))
    assert (sheet.motivation_pool, sheet.motivation_cap, sheet.background_pool) == (2, 2, 5)


def test_the_class_sets_the_hand_and_the_deck():
    weak, master = of_class("weak-shadow"), of_class("master-amberite")
    assert (weak.hand_size, weak.draws_from_shadow) == (3, True)
    assert (master.hand_size, master.draws_from_shadow) == (15, False)


def test_a_class_must_be_chosen_from_the_table():
    assert faults(of_class("citizen-of-amber", character_class=None)) == ["character_class"]
    assert faults(of_class("citizen-of-amber", character_class="king")) == ["character_class"]


def test_only_a_shadow_goes_below_the_table_and_then_reads_its_first_row():
    assert faults(of_class("citizen-of-amber", attributes={"coins": 6, "cups": -6})) == ["attributes.cups"]
    assert ranges_of(of_class("weak-shadow"), Suit.CUPS) == ranges(-5)


def test_all_four_relationships_are_with_family():
    friend = {"name": "A friend", "kind": "relationship", "value": 0}
    assert faults(of_class("citizen-of-amber", motivations=[*FAMILY[:-1], friend])) == ["motivations"]


def test_potential_is_the_whole_groups_choice():
    prodigy = of_class("young-amberite", level="potential")
    assert faults(prodigy) == ["level"]
    assert faults(prodigy, StartingNumbers(level="potential")) == []


def test_skills_and_powers_cost_their_points():
    bought = {"skills": [{"name": "Fencing", "points": 3}], "powers": [{"name": "Sorcery", "points": 2}]}
    assert faults(of_class("strong-amber-citizen", attributes={}, **bought)) == []


def test_no_power_is_free_but_those_of_the_pattern():
    powers = [{"name": "basic pattern"}]
    assert faults(of_class("pre-pattern-amberite", powers=powers)) == ["powers.0.points"]
    assert faults(of_class("young-amberite", powers=powers)) == []
    sheet = begin(of_class("young-amberite", powers=powers))
    assert [power.name for power in sheet.powers] == ["Basic Pattern", "Basic Trump Tricks"]
    assert sheet.walked_the_pattern


def test_a_pre_pattern_amberite_has_the_blood_and_has_not_walked():
    sheet = begin(of_class("pre-pattern-amberite"))
    assert (sheet.blood_of_oberon, sheet.walked_the_pattern, sheet.powers) == (True, False, ())
    assert faults(changed(sheet, walked_the_pattern=True)) == ["walked_the_pattern"]


def test_a_third_rule_set_registers_its_own_creation_rules(caller):
    def sea_legs(draft):
        if draft.sheet.attributes.cups < 1:
            yield "attributes.cups", "A pirate needs sea legs."

    pirates = replace(
        AMBER,
        slug="pirates",
        relationships=0,
        family_relationships=0,
        pools=lambda sheet: PointPools(2, 0, 0, 0),
        steps=(sea_legs,),
    )
    with patch.dict(CREATION_RULES), patch.dict(READY_MADE):
        register(pirates, (changed(pirates.blank, attributes={"cups": 2}),))
        (sheet,) = caller.ok("GET", "/rulesets/pirates")["ready_made_characters"]
        assert caller.ok("POST", "/characters", sheet)["problems"] == []
        assert faults(changed(pirates.blank, attributes={"coins": 2})) == ["attributes.cups"]
