"""What each part of a new character costs, and what is left."""

from dataclasses import dataclass
from itertools import zip_longest

from characters.rules.draft import Draft
from characters.rules.sheet import Motivation, Sheet
from characters.rules.starting import BROAD_PRICE, STARTING_CAP, PointPools
from tarot.cards import Suit

PROFESSION_PRICES = {"primary": 3, "secondary": 2, "hobby": 1}
"""From nothing up to each level. Everyone has one of each for free."""
CULTURE_PRICES = {"home": 4, "secondary": 2, "acquaintance": 1}


@dataclass(frozen=True, slots=True)
class Spending:
    """Character Points, by what they bought."""

    attributes: int
    professions: int
    cultures: int
    familiar_rites: int
    motivations: int
    skills: int
    powers: int

    @property
    def total(self) -> int:
        learning = self.professions + self.cultures + self.familiar_rites + self.skills + self.powers
        return self.attributes + self.motivations + learning


def spending(sheet: Sheet) -> Spending:
    return Spending(
        attributes=sum(sheet.attributes.of(suit) for suit in Suit),
        professions=sum(max(price - free, 0) for price, free in professions_against_free_ones(sheet)),
        cultures=_cultures(sheet),
        familiar_rites=len(sheet.familiar_rites),
        motivations=motivation_points_bought(sheet),
        skills=sum(skill.points for skill in sheet.skills),
        powers=sum(power.points for power in sheet.powers),
    )


def professions_against_free_ones(sheet: Sheet) -> list[tuple[int, int]]:
    """The best profession takes the free Primary, the next the free Secondary, the third the free Hobby."""
    prices = sorted((PROFESSION_PRICES[profession.level] for profession in sheet.professions), reverse=True)
    return list(zip_longest(prices, PROFESSION_PRICES.values(), fillvalue=0))


def has_free_home(sheet: Sheet) -> bool:
    return any(culture.level == "home" and not culture.from_background for culture in sheet.cultures)


def background_points_spent(sheet: Sheet) -> int:
    return sum(culture.from_background for culture in sheet.cultures)


def _cultures(sheet: Sheet) -> int:
    price = sum(CULTURE_PRICES[culture.level] for culture in sheet.cultures)
    return price - background_points_spent(sheet) - (CULTURE_PRICES["home"] if has_free_home(sheet) else 0)


def motivation_points_bought(sheet: Sheet) -> int:
    return max(sheet.motivation_cap - STARTING_CAP, 0)


def active(sheet: Sheet, *kinds: str) -> list[Motivation]:
    return [motivation for motivation in sheet.motivations if motivation.value and motivation.kind in kinds]


def motivation_points_spent(draft: Draft) -> int:
    """Each starting Motivation has its first point for free, and one of them its second."""
    sheet, rules = draft.sheet, draft.rules
    free = active(sheet, "free")
    may_be_friends = rules.relationships > rules.family_relationships
    relationships = active(sheet, "family", "relationship") if may_be_friends else active(sheet, "family")
    given = min(len(free), len(rules.free_motivations)) + min(len(relationships), rules.relationships)
    given += any(motivation.value > 1 for motivation in free + relationships)
    return sum(each.value * (BROAD_PRICE if each.broad else 1) for each in sheet.motivations) - given


def points_left(draft: Draft) -> PointPools:
    sheet, pools = draft.sheet, draft.pools
    return PointPools(
        pools.character_points - spending(sheet).total,
        pools.motivation_pool + motivation_points_bought(sheet) - motivation_points_spent(draft),
        pools.background_pool - background_points_spent(sheet),
        pools.concession_points - sum(concession.points for concession in sheet.concessions),
    )
