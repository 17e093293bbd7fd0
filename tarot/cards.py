"""The cards: the 78 of the tarot, and the 46 of Amber's Shadow Deck."""

from enum import StrEnum

PAGE, KNIGHT, QUEEN, KING = 11, 12, 13, 14

_COURT = {"page": PAGE, "knight": KNIGHT, "queen": QUEEN, "king": KING}
_RANK_NAMES = {1: "Ace"} | {rank: name.title() for name, rank in _COURT.items()}
_WITHOUT_ARTICLE = {"justice", "wheel-of-fortune", "strength", "death", "temperance", "judgement"}


class Suit(StrEnum):
    COINS = "coins"
    CUPS = "cups"
    SWORDS = "swords"
    WANDS = "wands"

    @property
    def label(self) -> str:
        return self.title()


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, str(rank))


class Card(StrEnum):
    """A card, by its id. A trump or joker has no suit, and rank 0."""

    suit: Suit | None
    rank: int
    is_trump: bool
    is_shadow: bool
    label: str

    COINS_1 = "coins-1"
    COINS_2 = "coins-2"
    COINS_3 = "coins-3"
    COINS_4 = "coins-4"
    COINS_5 = "coins-5"
    COINS_6 = "coins-6"
    COINS_7 = "coins-7"
    COINS_8 = "coins-8"
    COINS_9 = "coins-9"
    COINS_10 = "coins-10"
    COINS_PAGE = "coins-page"
    COINS_KNIGHT = "coins-knight"
    COINS_QUEEN = "coins-queen"
    COINS_KING = "coins-king"
    CUPS_1 = "cups-1"
    CUPS_2 = "cups-2"
    CUPS_3 = "cups-3"
    CUPS_4 = "cups-4"
    CUPS_5 = "cups-5"
    CUPS_6 = "cups-6"
    CUPS_7 = "cups-7"
    CUPS_8 = "cups-8"
    CUPS_9 = "cups-9"
    CUPS_10 = "cups-10"
    CUPS_PAGE = "cups-page"
    CUPS_KNIGHT = "cups-knight"
    CUPS_QUEEN = "cups-queen"
    CUPS_KING = "cups-king"
    SWORDS_1 = "swords-1"
    SWORDS_2 = "swords-2"
    SWORDS_3 = "swords-3"
    SWORDS_4 = "swords-4"
    SWORDS_5 = "swords-5"
    SWORDS_6 = "swords-6"
    SWORDS_7 = "swords-7"
    SWORDS_8 = "swords-8"
    SWORDS_9 = "swords-9"
    SWORDS_10 = "swords-10"
    SWORDS_PAGE = "swords-page"
    SWORDS_KNIGHT = "swords-knight"
    SWORDS_QUEEN = "swords-queen"
    SWORDS_KING = "swords-king"
    WANDS_1 = "wands-1"
    WANDS_2 = "wands-2"
    WANDS_3 = "wands-3"
    WANDS_4 = "wands-4"
    WANDS_5 = "wands-5"
    WANDS_6 = "wands-6"
    WANDS_7 = "wands-7"
    WANDS_8 = "wands-8"
    WANDS_9 = "wands-9"
    WANDS_10 = "wands-10"
    WANDS_PAGE = "wands-page"
    WANDS_KNIGHT = "wands-knight"
    WANDS_QUEEN = "wands-queen"
    WANDS_KING = "wands-king"
    FOOL = "fool"
    MAGICIAN = "magician"
    HIGH_PRIESTESS = "high-priestess"
    EMPRESS = "empress"
    EMPEROR = "emperor"
    HIEROPHANT = "hierophant"
    LOVERS = "lovers"
    CHARIOT = "chariot"
    JUSTICE = "justice"
    HERMIT = "hermit"
    WHEEL_OF_FORTUNE = "wheel-of-fortune"
    STRENGTH = "strength"
    HANGED_MAN = "hanged-man"
    DEATH = "death"
    TEMPERANCE = "temperance"
    DEVIL = "devil"
    TOWER = "tower"
    STAR = "star"
    MOON = "moon"
    SUN = "sun"
    JUDGEMENT = "judgement"
    WORLD = "world"
    SHADOW_COINS_1 = "shadow-coins-1"
    SHADOW_COINS_2 = "shadow-coins-2"
    SHADOW_COINS_3 = "shadow-coins-3"
    SHADOW_COINS_4 = "shadow-coins-4"
    SHADOW_COINS_5 = "shadow-coins-5"
    SHADOW_COINS_6 = "shadow-coins-6"
    SHADOW_COINS_7 = "shadow-coins-7"
    SHADOW_COINS_8 = "shadow-coins-8"
    SHADOW_COINS_9 = "shadow-coins-9"
    SHADOW_COINS_10 = "shadow-coins-10"
    SHADOW_COINS_PAGE = "shadow-coins-page"
    SHADOW_CUPS_1 = "shadow-cups-1"
    SHADOW_CUPS_2 = "shadow-cups-2"
    SHADOW_CUPS_3 = "shadow-cups-3"
    SHADOW_CUPS_4 = "shadow-cups-4"
    SHADOW_CUPS_5 = "shadow-cups-5"
    SHADOW_CUPS_6 = "shadow-cups-6"
    SHADOW_CUPS_7 = "shadow-cups-7"
    SHADOW_CUPS_8 = "shadow-cups-8"
    SHADOW_CUPS_9 = "shadow-cups-9"
    SHADOW_CUPS_10 = "shadow-cups-10"
    SHADOW_CUPS_PAGE = "shadow-cups-page"
    SHADOW_SWORDS_1 = "shadow-swords-1"
    SHADOW_SWORDS_2 = "shadow-swords-2"
    SHADOW_SWORDS_3 = "shadow-swords-3"
    SHADOW_SWORDS_4 = "shadow-swords-4"
    SHADOW_SWORDS_5 = "shadow-swords-5"
    SHADOW_SWORDS_6 = "shadow-swords-6"
    SHADOW_SWORDS_7 = "shadow-swords-7"
    SHADOW_SWORDS_8 = "shadow-swords-8"
    SHADOW_SWORDS_9 = "shadow-swords-9"
    SHADOW_SWORDS_10 = "shadow-swords-10"
    SHADOW_SWORDS_PAGE = "shadow-swords-page"
    SHADOW_WANDS_1 = "shadow-wands-1"
    SHADOW_WANDS_2 = "shadow-wands-2"
    SHADOW_WANDS_3 = "shadow-wands-3"
    SHADOW_WANDS_4 = "shadow-wands-4"
    SHADOW_WANDS_5 = "shadow-wands-5"
    SHADOW_WANDS_6 = "shadow-wands-6"
    SHADOW_WANDS_7 = "shadow-wands-7"
    SHADOW_WANDS_8 = "shadow-wands-8"
    SHADOW_WANDS_9 = "shadow-wands-9"
    SHADOW_WANDS_10 = "shadow-wands-10"
    SHADOW_WANDS_PAGE = "shadow-wands-page"
    SHADOW_JOKER_BLACK = "shadow-joker-black"
    SHADOW_JOKER_RED = "shadow-joker-red"

    def __init__(self, card_id: str) -> None:
        self.is_shadow = card_id.startswith("shadow-")
        first, _, last = card_id.removeprefix("shadow-").partition("-")
        self.suit = next((suit for suit in Suit if suit == first), None)
        self.is_trump = self.suit is None
        self.rank = 0 if self.is_trump else _COURT.get(last) or int(last)
        if self.suit:
            name = f"{rank_name(self.rank)} of {self.suit.label}"
            self.label = f"Shadow {name.replace('Page', 'Jack')}" if self.is_shadow else name
        elif self.is_shadow:
            self.label = f"{last.title()} Joker"
        else:
            name = card_id.replace("-", " ").title().replace(" Of ", " of ")
            self.label = name if card_id in _WITHOUT_ARTICLE else f"The {name}"


DECK = tuple(card for card in Card if not card.is_shadow)
SHADOW_DECK = tuple(card for card in Card if card.is_shadow)
MINORS = tuple(card for card in DECK if card.suit)
TRUMPS = tuple(card for card in DECK if card.is_trump)
"""In the order of the play aid, so that a trump's index is its number: Justice 8, Strength 11."""
