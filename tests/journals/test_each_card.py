"""What every card asks, in order. + creates, - strikes, ? may be declined, and | parts the courses."""

import pytest

from tarot.cards import DECK
from tests.journals.quests import Knight

ASKS = {
    "fool": "+B",
    "magician": "+B? -B +P",
    "high-priestess": "-P +B | +B",
    "empress": "+B",
    "emperor": "Romantic",
    "hierophant": "+B",
    "lovers": "+P +B",
    "chariot": "+P",
    "strength": "-P +P",
    "hermit": "+P",
    "wheel-of-fortune": "-P +B JoinTheWinningSide | -P -P -P",
    "justice": "-P",
    "hanged-man": "+B",
    "death": "+B -BP",
    "temperance": "-B",
    "devil": "+B",
    "tower": "-B +P",
    "star": "-P +B | -P -P",
    "moon": "-P +B | +B",
    "sun": "+B?",
    "judgement": "+B",
    "world": "-P",
    "cups-1": "",
    "cups-2": "+B",
    "cups-3": "+B -P",
    "cups-4": "-P +B",
    "cups-5": "-B",
    "cups-6": "+P",
    "cups-7": "-B +P",
    "cups-8": "+P",
    "cups-9": "-P",
    "cups-10": "-BP -BP -BP -BP +P +P +P +P",
    "cups-page": "+P -B",
    "cups-knight": "-B +P",
    "cups-queen": "-P -B +P",
    "cups-king": "choose_binding +P",
    "coins-1": "+P",
    "coins-2": "+B",
    "coins-3": "+P",
    "coins-4": "-P | +B",
    "coins-5": "rename_knight",
    "coins-6": "+P",
    "coins-7": "+P",
    "coins-8": "",
    "coins-9": "+B",
    "coins-10": "+P",
    "coins-page": "+B? -B",
    "coins-knight": "-B",
    "coins-queen": "-B",
    "coins-king": "-B",
    "swords-1": "-P choose_binding +B",
    "swords-2": "-P +P",
    "swords-3": "+P",
    "swords-4": "+B +B",
    "swords-5": "+B? -B",
    "swords-6": "-B Fury",
    "swords-7": "+B? -B Guilt/Grief",
    "swords-8": "+B? -B -P | +B? -B -P -P | +B? -B -P -P -P",
    "swords-9": "+B",
    "swords-10": "-P +B",
    "swords-page": "+B? +B? -B +P",
    "swords-knight": "-P +B",
    "swords-queen": "+B? -BP | +B? +BP",
    "swords-king": "+P",
    "wands-1": "+B +P",
    "wands-2": "-B +P",
    "wands-3": "+P",
    "wands-4": "-P | -B",
    "wands-5": "-B +P",
    "wands-6": "-P +B",
    "wands-7": "-B +P",
    "wands-8": "+P +B",
    "wands-9": "-B | -P",
    "wands-10": "-P",
    "wands-page": "-P -P",
    "wands-knight": "-B +P | -P +P",
    "wands-queen": "-P -B +P",
    "wands-king": "-B -P -P +B",
}


def asked(knight):
    offer = knight.next
    if "name" in offer.choices:
        return "/".join(offer.choices["name"])
    if offer.type == "create_trait":
        kinds = sorted(kind[0].upper() for kind in offer.choices["kind"])
        return "+" + "".join(kinds) + "?" * ("decline_trait" in knight.offers)
    if offer.type == "strike":
        kinds = {trait.kind[0].upper() for trait in knight.view.traits if trait.id in offer.choices["target"]}
        return "-" + "".join(sorted(kinds))
    return offer.type


def played(card, course):
    knight, seen, courses = Knight.made(5, 5).draw(card), [], 1
    while knight.next.type != "write_deed":
        if knight.next.type == "choose_course":
            courses = len(knight.next.choices["course"])
            knight.move("choose_course", course=course)
        else:
            seen.append(asked(knight))
            knight.go_on()
    given = {"Romantic", "Fury", "Join The Winning Side"} & set(knight.live("passion"))
    return " ".join([*seen, *(name.replace(" ", "") for name in given)]), courses, knight


@pytest.mark.parametrize("card", DECK)
def test_a_card_asks_what_the_book_does(card):
    courses = ASKS[card].split(" | ")
    for number, expected in enumerate(courses, 1):
        seen, offered, knight = played(card, number)
        assert (seen, offered) == (expected, len(courses))
        if card != "cups-king":
            assert sum(trait.struck for trait in knight.view.traits) == expected.count("-")
        assert knight.move("write_deed", text="Done.").view.years[0].deeds[0].entry.text == "Done."


@pytest.mark.parametrize("card", DECK)
def test_a_knight_with_nothing_ends_only_where_a_strike_cannot_be_paid(card):
    def can_pay(course):
        live = {"P": 0, "B": 0}
        for step in course.split():
            kinds = [kind for kind in "PB" if kind in step]
            if step[0] == "+":
                live[kinds[0]] += 1
            elif step[0] == "-":
                live[max(kinds, key=live.get)] -= 1
            if min(live.values()) < 0:
                return False
        return True

    knight = Knight.made(0, 0).play(card)
    assert knight.ending == (None if any(map(can_pay, ASKS[card].split(" | "))) else "spent")
