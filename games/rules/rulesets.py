"""What differs between the games that the one engine plays. The defaults are Star, Moon, and Cross."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from characters.rules.attributes import Ranges
from tarot.cards import Card

Section = Literal[
    "overview", "cards", "characters", "sessions", "newsreel", "turns", "drawing", "scenes", "exposition",
    "resolution", "stakes", "bonus-cards", "stretching", "challenge-cards", "quick-resolution",
    "full-resolution", "tricks", "showdown", "concessions", "joint-actions", "change", "first-session",
    "table", "powers", "marking", "pattern", "trump-calls",
]  # fmt: skip
_ONLY_IN_AMBER = ("powers", "marking", "pattern", "trump-calls")
Extra = Literal["alchemy", "powers", "trumping_the_action", "marking", "pattern", "trump_calls"]


def price_by_range(card: Card, ranges: Ranges) -> int:
    """The Free Card Range is checked first, then the Card Range."""
    if card.rank <= ranges.free_to:
        return 0
    return 1 if card.rank <= ranges.highest else 2


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    id: str
    pages: Mapping[Section, str] = field(default_factory=dict)
    """The rules pages that stand in for those of Star, Moon, and Cross, as `book/section`."""
    extras: frozenset[Extra] = frozenset({"alchemy"})
    """The optional moves that are in the game."""

    suited_price: Callable[[Card, Ranges], int] = price_by_range
    """The penalty cards that a suited card from the kitty costs."""
    redraw_skips_trumps: bool = False
    longest_suit_search: int | None = None
    """How many extra cards a draw to a suit may turn."""

    gamemaster_draws_bonus: bool = False
    skills_cap_cards: bool = False
    challenges_one_at_a_time: bool = False
    flashbacks_from_kitty: bool = False

    must_follow_suit: bool = False
    off_suit_can_win: bool = True
    may_play_from_shoe: bool = False
    only_gamemaster_flushes: bool = False
    gamemaster_replaces_cards: bool = False
    trumps_are_replaced: bool = False
    replacement_may_be_bought: bool = True
    showdown_from_shoe: bool = False
    tricks_can_be_bought: bool = True
    narration_can_be_bought: bool = False

    def lacks(self) -> set[str]:
        """The moves of the common sections that the switches leave out of the game."""
        needs = {
            "announce_challenges": self.challenges_one_at_a_time,
            "play_from_shoe": self.may_play_from_shoe,
            "play_trump_and_flush": not self.only_gamemaster_flushes,
            **dict.fromkeys(("buy_trick", "stop_buying"), self.tricks_can_be_bought),
            **dict.fromkeys(
                ("offer_for_narration", "let_winner_narrate", "answer_offer"), self.narration_can_be_bought
            ),
        }
        return {move for move, is_in_game in needs.items() if not is_in_game}

    def page(self, section: Section) -> str:
        book = "amber" if section in _ONLY_IN_AMBER else "star-moon-cross"
        return self.pages.get(section) or f"{book}/{section}"


RULESETS: dict[str, RuleSet] = {}


def register(rules: RuleSet) -> RuleSet:
    RULESETS[rules.id] = rules
    return rules


STAR_MOON_CROSS = register(RuleSet(id="star-moon-cross"))
