"""Amber's classes, which set a character's points, hand and deck."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CharacterClass:
    label: str
    points: int
    hand_size: int
    draws_from_shadow: bool = False
    blood_of_oberon: bool = False


CLASSES = {
    "weak-shadow": CharacterClass("Weak Shadow", -40, 3, draws_from_shadow=True),
    "average-shadow": CharacterClass("Average Shadow", -30, 4, draws_from_shadow=True),
    "strong-shadow": CharacterClass("Strong Shadow", -20, 5, draws_from_shadow=True),
    "golden-circle": CharacterClass("Golden Circle", -10, 6),
    "citizen-of-amber": CharacterClass("Citizen of Amber", 0, 7),
    "strong-amber-citizen": CharacterClass("Strong Amber Citizen", 5, 8),
    "top-amber-citizen": CharacterClass("Top Amber Citizen", 10, 9),
    "pre-pattern-amberite": CharacterClass("Pre-Pattern Amberite", 10, 9, blood_of_oberon=True),
    "adolescent-amberite": CharacterClass("Adolescent Amberite", 15, 10, blood_of_oberon=True),
    "young-amberite": CharacterClass("Young Amberite", 20, 11, blood_of_oberon=True),
    "adult-amberite": CharacterClass("Adult Amberite", 25, 12, blood_of_oberon=True),
    "experienced-amberite": CharacterClass("Experienced Amberite", 30, 13, blood_of_oberon=True),
    "veteran-amberite": CharacterClass("Veteran Amberite", 35, 14, blood_of_oberon=True),
    "master-amberite": CharacterClass("Master Amberite", 40, 15, blood_of_oberon=True),
}
