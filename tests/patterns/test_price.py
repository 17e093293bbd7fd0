import pytest

from patterns.rules.pattern import Pattern
from patterns.rules.review import review
from patterns.samples import SAMPLES
from tests.patterns.builds import MIXER, annex, reviewed, sample


def worked(name, **changes):
    return review(Pattern.model_validate(sample(name, **changes)))


def sword(commonality=None, state=None, age=None):
    price = worked("Old sword", commonality=commonality, state=state, age=age).price
    return price.amount, price.unit, price.chi


def test_a_heros_sword():
    priced = worked("Old sword")
    assert [(each.boon, each.cost) for each in priced.annexes] == [(28, 36), (21, 23)]
    assert [(step.label, step.change, step.total) for step in priced.steps] == [
        ("Type Cost", "+ 5", "5"),
        ("Duelling", "+ 36", "41"),
        ("Salute", "+ 6", "47"),
        ("Bloodthirsty", "− 8", "39"),
        ("Base Cost", "", "39"),
        ("Uncommon", "× 2", "78"),
        ("Old", "× 2/3", "52"),
        ("Like New", "− 5", "47"),
        ("Price", "", "47"),
    ]
    assert sword("common", "dirty", "ancient")[0] == 12
    assert sword("common", "junk")[0] == 9


@pytest.mark.parametrize(
    ("name", "sums", "base", "price", "chi"),
    [
        ("Farmhouse", "+ 16 + 13 + 6 + 6 + 9 − 6", 44, "80 Chi", 80),
        ("Lamplighters' guild", "+ 6 + 33 + 6 + 6 + 8 − 12", 47, "133 Chi", 133),
        ("Food mixer", "+ 21 + 44 + 5 − 10", 60, "60 Yarn", 905),
    ],
)
def test_the_other_worked_prices(name, sums, base, price, chi):
    priced = worked(name)
    assert " ".join(step.change for step in priced.steps).startswith(sums)
    assert (priced.base_cost, str(priced.price), priced.price.chi) == (base, price, chi)


def test_the_parts_of_the_worked_prices():
    assert worked("Farmhouse").annexes[3].cost == 38
    assert worked("Toll keeper").annexes[0].boon == 33
    assert [(each.boon, each.die) for each in reviewed(*MIXER).annexes] == [(45, "2d10-1"), (15, "1d8")]


def test_every_sample_is_legal():
    assert [review(each).problems for each in SAMPLES] == [[]] * 12


def test_each_modifier_on_a_base_cost_of_39():
    assert [sword(each) for each in ("ubiquitous", "everyday", "unique")] == [
        (39, "banal-tao", 9),
        (39, "intrepid-sway", 20),
        (39, "yarn", 409),
    ]
    assert [sword(each)[0] for each in ("common", "uncommon", "rare")] == [39, 78, 117]
    states = ("junk", "battered", "dirty", "like-new", "pristine", "collectors-piece")
    assert [sword(state=each)[0] for each in states] == [9, 20, 31, 34, 39, 156]
    ages = ("ancient", "old", "not-new", "last-season", "brand-new", "anachronistic")
    assert [sword(age=each)[0] for each in ages] == [20, 26, 39, 78, 117, 195]


def test_multipliers_are_exact_and_round_once():
    assert sword(None, "battered", "last-season")[0] == 39
    assert sword("rare", "junk")[0] == 27


def test_nothing_costs_less_than_its_type():
    place = {"kind": "location"}
    assert reviewed(hitches=[99]).base_cost == 2
    assert reviewed(annex("size", size=1), state="dirty", **place).price.amount == 16
    assert reviewed(annex("size", size=1), state="junk", commonality="rare", **place).price.amount == 48
    assert reviewed(annex("power", 1, 1, umbrals=[30, 30, 30])).annexes[0].cost == 0


def test_each_type_of_annex():
    kinds = ("skill", "talent", "power", "super-skill", "super-talent", "super-power")
    stats = [reviewed(annex(kind, 14, 16)).annexes[0] for kind in kinds]
    assert [(each.boon, each.play) for each in stats] == [
        (24, 1),
        (29, 2),
        (29, 3),
        (30, 4),
        (35, 4),
        (35, 4),
    ]
    special = (annex("personality"), annex("size", size=9), annex("pact", members=120, leader_boon=5))
    stats = [reviewed(each).annexes[0] for each in special]
    assert [(each.boon, each.cost, each.play) for each in stats] == [(21, 21, 3), (9, 9, 5), (13, 13, 5)]


def test_a_proficiency_brings_its_owners_boon():
    unset = annex("super-skill", None, None)
    assert reviewed(unset).annexes[0].boon == 26
    assert reviewed(unset, owner_boons=[{"facet": "awe", "boon": 20}]).annexes[0].boon == 33


def test_the_printed_type_costs():
    def costs(*patterns):
        return [(each.type, each.type_cost) for each in patterns]

    masters = [annex(kind) for kind in ("skill", "talent", "power", "super-skill")]
    place, group = annex("size", size=13), annex("pact", members=120)
    assert costs(reviewed(form="lore"), reviewed(form="prop"), *map(reviewed, masters)) == [
        ("lore", 0), ("prop", 3), ("skill", 2), ("talent", 5), ("power", 7), ("super-annex", 12)
    ]  # fmt: skip
    assert costs(*(reviewed(*MIXER, stored_chi=chi) for chi in (27, 216, 217))) == [
        ("trophy", 8), ("prize", 12), ("artefact", 21)
    ]  # fmt: skip
    assert costs(*(reviewed(place, kind="location", stored_chi=chi) for chi in (0, 1, 8, 99))) == [
        ("location", 16), ("seat", 16), ("real-estate", 16), ("province", 21)
    ]  # fmt: skip
    assert costs(reviewed(group, kind="pact"), *(reviewed(group, each, kind="pact") for each in masters)) == [
        ("group", 2), ("club", 4), ("guild", 6), ("society", 8), ("nation", 13)
    ]  # fmt: skip
    assert costs(*(reviewed(group, kind="pact", stored_chi=chi) for chi in (1, 8, 99))) == [
        ("trust", 26), ("league", 28), ("covenant", 32)
    ]  # fmt: skip
    assert costs(*(reviewed(each, kind="extra") for each in (*masters, annex("personality")))) == [
        ("vex", 2), ("chorus", 5), ("cast", 7), ("force-of-nature", 12), ("archetype", 8)
    ]  # fmt: skip
    assert costs(reviewed(place, masters[2], kind="kaiju"), reviewed(kind="chronolith")) == [
        ("cast", 7), ("chronolith", 8)
    ]  # fmt: skip
    assert reviewed(masters[3], stored_chi=1).type == "super-annex"


def test_house_rules_change_the_price():
    place = {"kind": "location", "age": "brand-new", "commonality": "unique"}

    def price(**rules):
        return str(reviewed(annex("size", size=13), rules=rules, **place).price)

    assert price() == "29 Yarn"
    assert price(type_costs=[{"type": "location", "chi": 12}]) == "25 Yarn"
    assert price(locations_age=True) == "87 Yarn"
    assert price(modifiers=["state"], locations_age=True) == "29 Chi"


def test_a_hitch_is_a_quirk_a_flaw_or_a_woe():
    hitches = reviewed(hitches=[7, 8, 14, 15], owner_boons=[{"facet": "sin", "boon": 14}]).hitches
    assert [each.severity for each in hitches] == ["quirk", "flaw", "flaw", "woe"]
