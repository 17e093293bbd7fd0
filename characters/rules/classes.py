"""Amber's classes, which set a character's points, hand and deck."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CharacterClass:
    label: str
    points: int
    hand_size: int
    draws_from_shadow: bool = False
    blood_of_oberon: bool = False
    walked_the_pattern: bool = False


def _initiate(label: str, points: int, hand_size: int) -> CharacterClass:
    return CharacterClass(label, points, hand_size, blood_of_oberon=True, walked_the_pattern=True)


CLASSES = {
    "weak-shadow": CharacterClass("Weak Shadow", -40, 3, draws_from_shadow=True),
    "average-shadow": CharacterClass("Average Shadow", -30, 4, draws_from_shadow=True),
    "strong-shadow": CharacterClass("Strong Shadow", -20, 5, draws_from_shadow=True),
    "golden-circle": CharacterClass("Golden Circle", -10, 6),
    "citizen-of-amber": CharacterClass("Citizen of Amber", 0, 7),
    "strong-amber-citizen": CharacterClass("Strong Amber Citizen", 5, 8),
    "top-amber-citizen": CharacterClass("Top Amber Citizen", 10, 9),
    "pre-pattern-amberite": CharacterClass("Pre-Pattern Amberite", 10, 9, blood_of_oberon=True),
    "adolescent-amberite": _initiate("Adolescent Amberite", 15, 10),
    "young-amberite": _initiate("Young Amberite", 20, 11),
    "adult-amberite": _initiate("Adult Amberite", 25, 12),
    "experienced-amberite": _initiate("Experienced Amberite", 30, 13),
    "veteran-amberite": _initiate("Veteran Amberite", 35, 14),
    "master-amberite": _initiate("Master Amberite", 40, 15),
}

BASIC_PATTERN, BASIC_TRUMP_TRICKS = "Basic Pattern", "Basic Trump Tricks"
PATTERN_POWERS = (BASIC_PATTERN, BASIC_TRUMP_TRICKS)
"""What the first walk of the Pattern grants."""
