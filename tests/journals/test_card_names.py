import pytest

from doors.problems import Malformed
from journals.rules.card_names import card_named
from tarot.cards import DECK

TYPED = {
    "coins-9": [
        "IX of Pentacles",
        "9 coins",
        " nine OF pentacles\r\n",
        "VIX of Disks",
        "Ⅸ coins",
        "coins 09",
        "9coins",
    ],
    "tower": ["the tower", "TOWER", "XVI The Tower", "\ufeff16 - tower", "The Tower (reversed)"],
    "cups-knight": ["Kn of Cups", "knight of chalices", "12 of cups"],
    "wands-king": ["K of Wands", "king of staves"],
    "swords-1": ["A of swords", "1 sword", "ace\u00a0of\u00a0swords"],
    "judgement": ["Judgment"],
    "high-priestess": ["the priestess", "high_priestess"],
    "strength": ["VIII Strength", "XI Strength"],
}


def test_every_card_is_known_by_its_id_and_its_label():
    assert [(card_named(card), card_named(card.label)) for card in DECK] == [(card, card) for card in DECK]


@pytest.mark.parametrize(("card", "ways"), TYPED.items())
def test_a_name_is_read_as_people_type_it(card, ways):
    assert {card_named(typed) for typed in ways} == {card}


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("VIII", "number the trumps differently"),
        ("the towre", "Did you mean The Tower"),
        ("cups", "a rank and a suit"),
        ("15 of cups", "not a card"),
        ("prince of cups", "not a card"),
        ("9 cups 3 wands", "not a card"),
        ("shadow-cups-2", "not a card"),
    ],
)
def test_what_is_unclear_is_refused_with_advice(typed, advice):
    with pytest.raises(Malformed, match=advice):
        card_named(typed)
