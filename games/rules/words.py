"""Cards, counts and names as they read in a sentence."""

from collections.abc import Iterable

from games.rules.state import Table
from tarot.cards import Card
from tarot.meanings import meaning

_SENSES = {
    card: f"{meaning(card)}. Reversed: {meaning(card, True)}." if card.is_trump else f"{meaning(card)}."
    for card in Card
}


def the(card: Card, reversed: bool = False) -> str:
    name = f"the {card.label}" if card.suit or card.is_shadow else card.label
    return f"{name} reversed" if reversed and card.is_trump else name


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def cards(some: Iterable[Card]) -> str:
    return listed(map(the, some))


def names(table: Table, seats: Iterable[int]) -> str:
    return listed(map(table.name, seats))


def senses(table: Table) -> dict[Card, str]:
    """What each card means to this group."""
    own = table.house_rules.meanings
    if not own:
        return _SENSES
    return _SENSES | {
        m.card: f"{m.upright}. Reversed: {m.reversed}" if m.reversed else m.upright for m in own
    }
