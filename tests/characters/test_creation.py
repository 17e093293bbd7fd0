import pytest

from characters.rules.attributes import Ranges, ranges
from characters.rules.creation import begin, draft_of, problems, ranges_of
from characters.rules.prices import Spending, points_left, spending
from characters.rules.ready_made import READY_MADE
from characters.rules.rulesets import CREATION_RULES
from characters.rules.starting import PointPools, StartingNumbers
from tarot.cards import KING, KNIGHT, QUEEN, Suit
from tests.characters.sheets import FREE, KHALID, RELATIONSHIPS, changed, faults, rows

HIS_GROUP = StartingNumbers(concession_points=2)
BLANK = CREATION_RULES["star-moon-cross"].blank


def test_khalid_number_for_number():
    assert spending(KHALID) == Spending(
        attributes=6, professions=1, cultures=1, familiar_rites=1, motivations=1, skills=0, powers=0
    )
    assert problems(KHALID, HIS_GROUP) == []
    sheet = begin(KHALID, HIS_GROUP)
    assert (sheet.character_points, sheet.motivation_cap) == (0, 3)
    assert (sheet.motivation_pool, sheet.background_pool) == (3, 5)
    assert ranges_of(sheet, Suit.COINS) == Ranges(free_to=9, minimum_cards=2, lowest=2, highest=KING)
    assert ranges_of(sheet, Suit.SWORDS) == Ranges(free_to=5, minimum_cards=0, lowest=1, highest=9)
    assert ranges_of(sheet, Suit.WANDS) == Ranges(free_to=7, minimum_cards=1, lowest=1, highest=KNIGHT)
    assert ranges_of(sheet, Suit.CUPS) == Ranges(free_to=8, minimum_cards=2, lowest=1, highest=KING)


def test_by_the_book_khalid_is_a_concession_short():
    (flaw,) = problems(KHALID)
    assert (flaw.message, flaw.rule) == (
        "Add 1 point of Concessions, to make 3.",
        "star-moon-cross/characters",
    )


def test_above_ten_each_full_two_points_add_one_to_each_column():
    assert ranges(11) == ranges(10)
    assert ranges(12) == Ranges(free_to=QUEEN, minimum_cards=7, lowest=8, highest=KING)


def test_the_two_starting_levels():
    assert points_left(draft_of(BLANK)) == PointPools(10, 3, 6, 3)
    assert points_left(draft_of(changed(BLANK, level="potential"))) == PointPools(4, 1, 4, 2)


def test_a_group_sets_its_own_numbers_even_to_zero():
    numbers = StartingNumbers(character_points=15, motivation_pool=0, level="potential")
    assert points_left(draft_of(BLANK, numbers)) == PointPools(15, 0, 6, 3)
    assert "level" in faults(BLANK, numbers)


def test_a_blank_draft_lists_every_problem_at_once():
    assert faults(BLANK) == [
        *["professions"] * 4,
        "cultures",
        "practiced_rite",
        *["motivations"] * 2,
        "concessions",
        "character_points",
    ]


@pytest.mark.parametrize(
    ("levels", "price"),
    [
        ("primary secondary hobby", 0),
        ("hobby hobby secondary primary", 1),
        ("primary primary primary", 3),
        ("primary secondary hobby primary", 3),
        ("hobby", 0),
    ],
)
def test_the_price_of_professions(levels, price):
    professions = [{"name": str(n), "level": level} for n, level in enumerate(levels.split())]
    assert spending(changed(BLANK, professions=professions)).professions == price


@pytest.mark.parametrize(
    ("level", "from_background", "price"),
    [("acquaintance", False, 1), ("acquaintance", True, 0), ("secondary", False, 2), ("home", False, 4)],
)
def test_the_price_of_a_second_culture(level, from_background, price):
    cultures = rows("name level from_background", ("Arab", "home"), ("Frank", level, from_background))
    assert spending(changed(BLANK, cultures=cultures)).cultures == price


def with_motivations(*more, relationships=RELATIONSHIPS):
    return {"motivations": [*FREE, *relationships, *more]}


def raised(*values):
    return [each | {"value": value} for each, value in zip(RELATIONSHIPS, values, strict=True)]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"attributes": {"coins": 9, "swords": -7, "wands": 1, "cups": 3}}, "attributes.swords"),
        ({"attributes": {"coins": 7}}, "character_points"),
        ({"attributes": {"coins": 5}}, "character_points"),
        (
            {"professions": rows("name level", ("A", "primary"), ("B", "secondary"), ("C", "secondary"))},
            "professions",
        ),
        ({"practiced_rite": ""}, "practiced_rite"),
        ({"familiar_rites": ["SUNNI"]}, "familiar_rites"),
        (
            {
                "cultures": rows(
                    "name level from_background",
                    ("A", "home"),
                    ("B", "secondary", True),
                    ("C", "acquaintance", True),
                )
            },
            "cultures",
        ),
        (with_motivations({"name": "Revenge", "value": 2}), "motivations"),
        (with_motivations({"name": "jamal", "value": 0}), "motivations"),
        (with_motivations({"name": "Greed", "kind": "free"}), "motivations"),
        (with_motivations(relationships=raised(2, 2, 2)), "motivations"),
        (with_motivations(relationships=raised(0, 1, 1)), "motivations"),
        ({"motivations": [*FREE[1:], *RELATIONSHIPS]}, "motivations"),
        (with_motivations({"name": "Do good", "value": 0, "broad": True}), "motivations.7.broad"),
        ({"background": [{"name": "A horse", "established": True}]}, "background.0.established"),
        ({"background": [{"name": "Rich", "broad": True}]}, "background"),
        ({"concessions": [{"name": "Hunted", "points": 3}]}, "concessions"),
        ({"skills": [{"name": "Fencing", "points": 0}]}, "skills"),
        ({"character_class": "master-amberite"}, "character_class"),
        ({"dead": True}, "dead"),
        ({"sessions": 4}, "sessions"),
    ],
)
def test_one_mistake_is_one_problem(change, field):
    assert faults(changed(KHALID, **change), HIS_GROUP) == [field]


def test_one_starting_motivation_begins_at_two_for_nothing():
    sheet = changed(KHALID, **with_motivations({"name": "Hates Assassins"}, relationships=raised(1, 2, 1)))
    assert faults(sheet, HIS_GROUP) == []
    assert begin(sheet, HIS_GROUP).motivation_pool == 3


def test_no_motivation_passes_the_cap():
    sheet = changed(KHALID, **with_motivations(relationships=raised(4, 1, 1)))
    assert "motivations.4.value" in faults(sheet, HIS_GROUP)


def test_a_broad_motivation_costs_double_where_it_is_allowed():
    numbers = StartingNumbers(concession_points=2, character_points=11, broad_motivations=True)
    sheet = changed(KHALID, motivation_cap=4, **with_motivations({"name": "Do good", "broad": True}))
    assert faults(sheet, numbers) == []
    assert begin(sheet, numbers).motivation_pool == 3


def test_a_group_may_allow_one_broad_background_element():
    numbers = StartingNumbers(concession_points=2, broad_background=True)
    broad = rows("name broad", ("Rich", True), ("Famous", True))
    assert faults(changed(KHALID, background=broad[:1]), numbers) == []
    assert faults(changed(KHALID, background=broad), numbers) == ["background"]


def test_another_setting_needs_no_alchemy():
    professions = rows("name level", ("Pilot", "primary"), ("Cook", "secondary"), ("Thief", "secondary"))
    numbers = StartingNumbers(concession_points=2, alchemy_required=False)
    assert faults(changed(KHALID, professions=professions), numbers) == []


def test_a_draft_cannot_bring_its_own_pools():
    rich = changed(KHALID, character_points=50, motivation_pool=50, background_pool=50)
    assert begin(rich, HIS_GROUP) == begin(KHALID, HIS_GROUP)


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_six_ready_made_characters_are_finished_and_stay_so_on_entering_play(ruleset):
    sheets = READY_MADE[ruleset]
    assert len({sheet.name for sheet in sheets if sheet.ruleset == ruleset}) == 6
    assert [problems(sheet) for sheet in sheets] == [[]] * 6
    assert [problems(begin(sheet)) for sheet in sheets] == [[]] * 6
