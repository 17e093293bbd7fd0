"""Amber, as its play aid has it. Where the aid says nothing, Star, Moon, and Cross applies."""

from characters.rules.attributes import Ranges
from games.rules.rulesets import RuleSet, Section, register
from tarot.cards import PAGE, Card

_OWN_PAGES: tuple[Section, ...] = (
    "overview", "characters", "drawing", "resolution", "tricks",
)  # fmt: skip


def price_by_face(card: Card, ranges: Ranges) -> int:
    """One penalty card for a face card, and one for a card above the Card Range."""
    return (card.rank >= PAGE) + (card.rank > ranges.highest)


AMBER = register(
    RuleSet(
        id="amber",
        pages={section: f"amber/{section}" for section in _OWN_PAGES},
        extras=frozenset({"powers", "trumping_the_action", "marking", "pattern", "trump_calls"}),
        suited_price=price_by_face,
        redraw_skips_trumps=True,
        longest_suit_search=3,
        gamemaster_draws_bonus=True,
        skills_cap_cards=True,
        challenges_one_at_a_time=True,
        flashbacks_from_kitty=True,
        must_follow_suit=True,
        off_suit_can_win=False,
        may_play_from_shoe=True,
        only_gamemaster_flushes=True,
        gamemaster_replaces_cards=True,
        trumps_are_replaced=True,
        replacement_may_be_bought=False,
        showdown_from_shoe=True,
        tricks_can_be_bought=False,
        narration_can_be_bought=True,
    )
)
