"""Reading a card's name as a player types it: "IX of Pentacles", "9 coins", "the tower"."""

import re
import unicodedata
from difflib import get_close_matches

from doors.problems import FieldError, Malformed
from tarot.cards import DECK, MINORS, TRUMPS, Card, Suit

_SUITS = {
    Suit.COINS: "coin pentacle pent disk disc",
    Suit.CUPS: "cup chalice",
    Suit.SWORDS: "sword blade",
    Suit.WANDS: "wand baton stave staff rod",
}
_RANKS = (
    *("ace a one i", "two deuce ii", "three iii", "four iv iiii", "five v", "six vi", "seven vii"),
    *("eight viii", "nine ix viiii vix", "ten x", "page p jack knave", "knight kn", "queen q", "king k"),
)
_OTHER_NAMES = {
    "magus": Card.MAGICIAN,
    "priestess": Card.HIGH_PRIESTESS,
    "popess": Card.HIGH_PRIESTESS,
    "pope": Card.HIEROPHANT,
    "wheel": Card.WHEEL_OF_FORTUNE,
    "fortune": Card.WHEEL_OF_FORTUNE,
    "fortitude": Card.STRENGTH,
    "judgment": Card.JUDGEMENT,
}
_PASSED_OVER = {"the", "of", "reversed", "upright", "rx"}
_NUMBER = re.compile(r"\d+|[ivx]+")


def _words(typed: str) -> list[str]:
    found = re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFKC", typed).casefold())
    return [word.lstrip("0") or word for word in found if word not in _PASSED_OVER]


_MINORS = {
    frozenset((rank, suit + plural)): card
    for card in MINORS
    for rank in (str(card.rank), *_RANKS[card.rank - 1].split())
    for suit in _SUITS[Suit(card.partition("-")[0])].split()
    for plural in ("", "s")
}
_TRUMPS = {"".join(_words(card)): card for card in TRUMPS} | _OTHER_NAMES
_LABELS = {card.label.casefold(): card for card in DECK}


def card_named(typed: str) -> Card:
    """A number beside a trump's name is passed over, since decks number them differently."""
    words = _words(typed)
    if len(words) == 2 and (minor := _MINORS.get(frozenset(words))):
        return minor
    if trump := _TRUMPS.get("".join(word for word in words if not _NUMBER.fullmatch(word))):
        return trump
    if len(words) == 1 and _NUMBER.fullmatch(words[0]):
        advice = "Decks number the trumps differently, so give its name, or a rank and a suit."
    elif near := get_close_matches(typed.casefold(), _LABELS, 1, 0.75):
        advice = f"Did you mean {_LABELS[near[0]].label}?"
    else:
        advice = "Type a rank and a suit, such as “9 of Cups”, or a trump's name, such as “the Tower”."
    detail = f"“{typed}” is not a card's name. {advice}"
    raise Malformed(detail, code="unknown_card", errors=[FieldError("card", detail)])
