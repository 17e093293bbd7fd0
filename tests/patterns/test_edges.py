from random import Random

import pytest

from patterns.rules.effects import most_subordinates
from patterns.rules.rolls import AnnexToRoll, roll
from tests.patterns.builds import MIXER, annex, built, reviewed

TWO_MORE = ["eternal", "paid"]


class Lowest(Random):
    def randint(self, low, high):
        return low


def figures(edge, *annexes):
    first = reviewed(*(annexes or MIXER), stored_chi=216, edges=[edge, *TWO_MORE]).effects[0]
    return [each.amount for each in first.figures]


def rolled(*edges, **asked):
    """The Master's die is 2d10-1, and rolls 1."""
    return roll(built(*MIXER, stored_chi=648, edges=edges), AnnexToRoll(**asked), Lowest())


@pytest.mark.parametrize(
    ("name", "as_one_of_three_edges", "as_a_glow_with_two_edges"),
    [
        ("assault", [], [27]),
        ("better", [3], [9]),
        ("dark", [27, -2], [27, -13]),
        ("diabolic", [6], [16]),
        ("discount", [81, 30], [45]),
        ("divine", [6], [16]),
        ("extended", [3], [7, 1]),
        ("fast", [-3, -1], [1, -2]),
        ("light", [27], [27]),
        ("monstrous", [7], []),
        ("personal", [6, -6], [4, -4]),
        ("rank", [1, 10], [2, 39]),
        ("shielding", [2, 19, 81], [216]),
        ("shrinking", [-3], [-7]),
        ("freebie", [1], []),
        ("living", [4], [13]),
        ("muted", [4], [13]),
        ("pointed", [4], [4]),
        ("potent", [4], [4, 13]),
        ("ranged", [4, 13, 66], [4, 13, 66]),
        ("war", [4], [4]),
        ("knowledge", [], []),
    ],
)
def test_the_figures_of_an_edge_and_its_glow(name, as_one_of_three_edges, as_a_glow_with_two_edges):
    assert (figures(name), figures(name.upper())) == (as_one_of_three_edges, as_a_glow_with_two_edges)


def test_the_d6_sword_that_shields():
    assert figures("shielding", annex("skill", die="d6")) == [2, 6, 18]


def test_the_printed_ranks():
    assert [most_subordinates(rank) for rank in (1, 2, 3, 4)] == [10, 39, 84, 374]


def test_nimbeds_of_one_facet_give_its_edge_and_take_no_slot():
    def having(nimbeds):
        made = reviewed(annex("power", umbrals=[9, 9], nimbeds=[16] * nimbeds, facet="zeal"))
        assert made.problems == []
        return [(each.edge, each.glow) for each in made.effects], made.annexes[0].boon, made.annexes[0].bonus

    assert having(1) == ([], 27, 0)
    assert having(2) == ([("potent", False)], 27, 5)
    assert having(3) == ([("potent", True)], 43, 5)


def test_a_potent_glow_changes_the_die_but_not_the_tier():
    potent = reviewed(*MIXER, stored_chi=216, edges=["POTENT"])
    assert ([each.die for each in potent.annexes], potent.stored.edge_tier_cost) == (["3d8-2", "2d8-2"], 27)


def test_a_rook_descendant_defends():
    assert [each.edge for each in reviewed(incarna="rook").effects] == ["defence"]


def test_a_roll_takes_the_edges_that_are_arithmetic():
    assert (rolled().faces, rolled().score) == ([1, 1], 1)
    assert rolled("better", "fast", "DARK").score == 3
    assert (rolled("fortunate").score, rolled("FORTUNATE").score) == (10, 19)
    assert rolled("fortunate", annex=1).score == 5
    assert (rolled("personal").score, rolled("personal", stranger=True).score) == (3, -1)
    assert (rolled("divine", facet="nature").score, rolled("divine", facet="trial").score) == (3, 1)
    assert (rolled("diabolic", facet="nature").score, rolled("diabolic", facet="trial").score) == (1, 3)
    assert rolled("STRESSFUL", *TWO_MORE).notes == ["The user gains 2 Stress, and the target 38."]
