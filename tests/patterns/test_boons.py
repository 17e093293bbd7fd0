from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patterns.rules.boons import add, draw, reduce, score, up, value
from patterns.rules.catalogue import EDGES, FACETS
from patterns.rules.dice import DEFAULT_DICE, default_die, highest_mean, read_die
from patterns.rules.sizes import SIZES, group_size

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)

PRINTED_DICE = """
1:1d2-1 2:1d3-1 3:1d2 4:1d4-1 5:1d3 6:3d2-2 7:1d4 8:1d5 9:2d4-2 10:1d6 11:1d8-1 12:2d5-2 13:2d4-1
14:1d4+2 15:1d8 16:1d3+3 17:2d4 18:2d6-2 19:1d8+1 20:1d10 21:2d4+1 22:4d4-4 23:2d6-1 24:1d12 25:1d10+1
26:2d6 27:3d5-2 28:2d8-2 29:1d6+4 30:1d12+1 31:3d4 32:2d4+3 33:2d8-1 34:2d6+1 35:1d8+4 36:1d10+3
37:3d6-2 38:2d8 39:2d6+2 40:3d3+3 41:1d12+3 42:3d6-1 43:1d10+4 44:5d4-3 45:2d10-1 46:2d8+1 47:2d6+3
48:1d12+4 49:1d10+5 50:3d6 51:4d6-3 52:2d10 53:2d8+2 54:2d6+4 55:3d6+1 56:1d12+5 57:3d4+4 58:3d8-2
59:2d8+3 60:2d10+1 61:4d6-2 62:5d4 63:5d2+5 64:3d6+2 65:5d6-5 66:2d10+2 67:2d12 68:3d5+4 69:4d4+3
70:3d6+3 71:3d8 72:7d2+3 73:3d10-3 74:2d10+3 75:2d8+5 76:4d8-4 77:4d6 78:2d12+1 79:3d8+1 80:5d6-3
81:5d4+2 82:3d6+4 83:4d4+5 84:4d6+1 85:2d10+4 86:6d4 87:3d8+2 88:5d6-2 89:3d6+5 90:5d4+3 91:7d2+5
92:4d6+2 96:3d10 101:4d6+3 109:5d6 113:4d8 123:4d8+1 131:4d8+2 146:6d6 158:4d10 160:5d8 183:7d6
203:4d10+4 221:6d8 228:5d10 283:7d8 311:6d10 400:7d10
"""
PRINTED_SIZES = """
0:1 1:2 2:4 3:6 4:9 5:13 6:21 7:39 8:54 9:63 10:74 11:84 12:99 13:150 14:249 15:374 16:499 17:599 18:699
19:799 20:899 21:999 22:1199 23:1399 24:1599 25:1799 26:1999 27:2249 28:2499 29:2749 30:2999 31:3499
32:3999 33:4499 34:4999 35:5499 36:5999 37:6499 38:6999 39:7499 40:7999 41:8499 42:8999 43:9499 44:9999
45:14999 46:19999 47:24999 48:29999 49:34999 50:44999 51:49999 59:149999 64:219999 66:299999 74:500000
78:750000 83:1000000 90:1999999 92:2999999 101:4999999 111:49999999 121:100000000 131:999999999
142:4999999999 153:19999999999 165:100000000000 177:999999999999 190:999999999999999
"""


def test_the_printed_values_scores_and_draws():
    assert [value(boon) for boon in (13, 16, 27, 45, 60)] == [66, 92, 216, 530, 905]
    assert [(score(boon), draw(boon)) for boon in (13, 45)] == [(4, 1), (10, 3)]


def test_boons_add_by_their_values():
    assert (add([13, 14]), add([15, 14, 12, 10, 8]), add([])) == (21, 33, 0)


@seeded
@given(st.integers(0, 4000) | st.integers(0, 10**6))
def test_value_is_exact_and_rises(boon):
    with localcontext(prec=120):
        exact = boon * 2 ** (Decimal(boon) ** (Decimal(1) / 3))
        assert value(boon) == exact.to_integral_value(ROUND_HALF_UP) < value(boon + 1)
    assert reduce(value(boon)) == up(value(boon)) == boon


@seeded
@given(st.integers(1, 10**9))
def test_reduce_rounds_down_and_up_rounds_up(number):
    assert value(reduce(number)) <= number < value(reduce(number) + 1)
    assert value(up(number) - 1) < number <= value(up(number))


def test_the_printed_dice():
    printed = dict(row.split(":") for row in PRINTED_DICE.split())
    assert {str(boon): str(default_die(boon)) for boon in DEFAULT_DICE} == printed
    assert [str(default_die(boon)) for boon in (93, 95, 399)] == ["4d6+2", "4d6+2", "6d10"]


def test_every_usual_die_is_legal():
    assert [boon for boon in range(1, 2200) if default_die(boon).mean > highest_mean(boon)] == []
    assert all(highest_mean(boon) - default_die(boon).mean < 1 for boon in range(401, 2200))


def test_dice_as_people_write_them():
    assert [str(read_die(text)) for text in ("D8", " 2d10 − 1", "3d6+0")] == ["1d8", "2d10-1", "3d6"]


@pytest.mark.parametrize("text", ["", "6", "0d6", "1d1", "999d6", "1d6+999", "1d4-4", "٣d6"])
def test_what_is_not_a_die(text):
    with pytest.raises(ValueError, match="die"):
        read_die(text)


def test_the_printed_group_sizes():
    rows = [tuple(map(int, row.split(":"))) for row in PRINTED_SIZES.split()]
    following = [chi for chi, _ in rows[1:]] + [203]
    assert [(group_size(most).chi, group_size(most + 1).chi) for _, most in rows] == [
        (chi, next_chi) for (chi, _), next_chi in zip(rows, following, strict=True)
    ]
    assert group_size(10**21).chi == 203
    assert [size.chi for size in SIZES[len(rows) :]] == [203, 216, 230, 244, 259, 274, 289, 305, 321]


def test_the_facets_have_their_printed_suits_and_tao():
    def having(**wanted):
        ((field, given),) = wanted.items()
        return " ".join(slug for slug, facet in FACETS.items() if getattr(facet, field) == given)

    assert having(suit="diamonds") == "awe craft orthodox quiet virtue zeal"
    assert having(suit="clubs") == "burden dominion fury rook sin wyrd"
    assert having(suit="hearts") == "enigma heresy jeer liberty nature phoenix"
    assert having(suit="spades") == "gossamer inertia key miasma trial yonder"
    assert having(tao="yang") == "awe craft dominion fury gossamer heresy key liberty phoenix sin trial zeal"
    assert len([edge for edge in EDGES.values() if not edge.facet]) == 29
    assert [EDGES[facet.edge].facet for facet in FACETS.values()] == list(FACETS)
