"""The tables printed in the rules pages agree with the numbers that the server uses."""

from characters.rules.attributes import SKILL_RANGES, ranges
from characters.rules.classes import CLASSES
from play.rulebook import books
from tarot.cards import rank_name


def test_the_attribute_table():
    page = books.book("star-moon-cross").section("characters").markdown
    for rating in (*range(-6, 11), 12):
        row = ranges(rating)
        assert f"| {rating} | {rank_name(row.free_to)} | {row.minimum_cards} | {row.card_range} |" in page


def test_the_classes_and_skills_of_amber():
    page = books.book("amber").section("characters").markdown
    for each in CLASSES.values():
        assert f"| {each.label} | {each.points} | {each.hand_size} |" in page
    for points, rank in enumerate(SKILL_RANGES):
        assert f"| {points} | {rank_name(rank)} |" in page
