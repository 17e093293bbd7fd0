import pytest

from tests.patterns.builds import MIXER, annex, codes, reviewed

SKILL, TALENT, POWER, SUPER = map(annex, ("skill", "talent", "power", "super-skill"))
POWER_45, POWER_51 = MIXER[0], annex("power", 21, 21, umbrals=[20, 19, 18])
SUPER_45 = annex("super-skill", 22, 23)
FARM = annex("size", size=45)


def test_the_printed_arrangements():
    assert [reviewed(each).annexes[0].boon for each in (POWER_45, POWER_51, SUPER_45)] == [45, 51, 45]
    assert codes(POWER_45, *[SKILL] * 5, *[TALENT] * 5) == []
    assert codes(POWER_45, *[SKILL] * 6, *[TALENT] * 5) == ["too_many_annexes"]
    assert codes(POWER_51, *[SKILL] * 6, *[TALENT] * 5) == []
    assert codes(SUPER_45, *[SKILL] * 5, *[TALENT] * 4, POWER) == []
    assert codes(SUPER_45, *[SKILL] * 4, *[TALENT] * 4, POWER, POWER) == ["too_many_powers"]
    assert codes(POWER_45, SKILL, TALENT, TALENT) == ["too_many_talents"]


def test_annexes_rank_below_the_master():
    assert codes(SKILL, SKILL) == codes(annex("super-power"), SUPER) == ["not_below_master"]
    assert codes(FARM, SUPER, kind="location") == []
    assert codes(FARM, SUPER, SUPER, kind="location") == ["too_many_super_annexes"]


def test_a_kaiju_keeps_its_personality():
    assert codes(FARM, annex("personality"), hitches=[5], kind="kaiju") == []
    assert codes(FARM, annex("personality"), hitches=[5], kind="location") == ["not_below_master"]


@pytest.mark.parametrize(
    ("creator", "cap", "most"),
    [("grunt", "by-creator", 1), ("hero", "by-creator", 3), ("yarn-teller", "by-creator", 8)]
    + [("referee", cap, most) for cap, most in (("ruins", 1), ("banes", 3), ("boons", 8))],
)
def test_the_largest_hitch_caps_skills(creator, cap, most):
    given = {"hitches": [8, 2], "creator": creator, "rules": {"skill_cap": cap}}
    assert codes(POWER_45, *[SKILL] * most, **given) == []
    assert codes(POWER_45, *[SKILL] * (most + 1), **given) == ["too_many_skills"]


def test_no_hitch_means_no_skills():
    (problem,) = reviewed(TALENT, SKILL, creator="hero").problems
    assert "no Hitch means no Skills" in problem.message
    assert codes(TALENT, SKILL) == codes(TALENT, SKILL, creator="grunt", rules={"skill_cap": "none"}) == []


@pytest.mark.parametrize(("allowance", "most"), [("one", 3), ("two", 6), ("value", 8)])
def test_umbrals_allow_nimbeds(allowance, most):
    def having(nimbeds):
        power = annex("power", umbrals=[9] * 3, nimbeds=[9] * nimbeds)
        return codes(power, rules={"nimbed_allowance": allowance})

    assert (having(most), having(most + 1)) == ([], ["too_many_nimbeds"])


@pytest.mark.parametrize(
    ("master", "more", "expected"),
    [
        (annex("skill", umbrals=[9]), {}, ["wrong_role"]),
        ({"type": "skill"}, {}, ["one_root", "one_channel"]),
        (annex("talent", umbrals=[9, 9]), {}, ["one_umbral"]),
        (annex("super-talent", nimbeds=[9] * 3), {}, ["too_many_nimbeds"]),
        (annex("power", umbrals=[]), {}, ["no_umbral"]),
        (annex("power", umbrals=[9] * 8, nimbeds=[9] * 16), {}, []),
        (annex("power", umbrals=[9] * 9, nimbeds=[9] * 16), {}, ["too_many_proficiencies"]),
        (annex("skill", 9, 10, die="1d8"), {}, []),
        (annex("skill", 9, 10, die="2d4"), {}, ["die_too_large"]),
        (annex("skill", size=3), {}, ["field_of_another_type"]),
        (FARM, {}, ["wrong_master"]),
        (SKILL, {"incarna": None}, ["no_incarna"]),
        (SKILL, {"second_facet": "awe"}, ["field_of_another_kind"]),
        (SKILL, {"owner_boons": [{"facet": "awe", "boon": 9}] * 2}, ["facet_repeated"]),
        (SKILL, {"kind": "extra", "stored_chi": 1}, ["cannot_store"]),
        (
            FARM,
            {"kind": "location", "incarna": "awe", "second_facet": None},
            ["wrong_incarna", "no_second_facet"],
        ),
        (annex("size"), {"kind": "kaiju"}, ["no_size"]),
        (annex("pact", members=9, size=4), {"kind": "pact"}, ["no_size"]),
        (annex("personality"), {"kind": "extra"}, ["personality_hitches"]),
        (annex("personality"), {"kind": "extra", "hitches": [1] * 13}, []),
        (annex("personality"), {"kind": "extra", "hitches": [1] * 14}, ["personality_hitches"]),
        (SKILL, {"edges": ["BETTER"]}, ["no_free_slot", "no_free_glow"]),
    ],
)
def test_every_problem_is_listed_with_a_rule_that_has_a_page(master, more, expected, client):
    found = reviewed(master, **more).problems
    assert [problem.code for problem in found] == expected
    assert all(client.get(problem.rule).status_code == 200 for problem in found)


def test_the_annex_edge_and_glow_make_room():
    full = (POWER_45, *[SKILL] * 5, *[TALENT] * 5)
    assert codes(*full, TALENT, stored_chi=1, edges=["annex"]) == []
    assert codes(*full, TALENT, SKILL, stored_chi=1, edges=["annex"]) == ["too_many_annexes"]
    assert codes(*full, POWER, TALENT, SKILL, stored_chi=10**6, edges=["ANNEX"]) == []
