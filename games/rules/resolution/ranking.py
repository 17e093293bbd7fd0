"""What a card counts in a trick, and which card takes it."""

from collections.abc import Callable, Sequence

from games.rules.resolution.record import Resolution
from games.rules.session.rounds import Played
from games.rules.state import Table
from tarot.cards import Card


def follows(card: Card, lead: Card, action: Resolution) -> bool:
    """A required suit counts as following. After a trump lead there is no suit, so any suited card does."""
    return not card.is_trump and (lead.is_trump or card.suit is lead.suit or card.suit in action.required)


def trick_value(table: Table, action: Resolution, rank: int, card: Card, lead: Card) -> int:
    """A card that does not follow suit counts half, rounded down; or nothing, where it cannot win."""
    if follows(card, lead, action):
        return rank
    return rank // 2 if table.rules.off_suit_can_win else 0


def winning_play(plays: Sequence[Played], action: Resolution) -> Played | None:
    """A trump never wins. A tie goes to the suit led, the leader, the Acting Player, then the Gamemaster."""
    best = max((played.value or 0 for played in plays), default=0)
    tied = [played for played in plays if best and played.value == best]
    tiebreaks: list[Callable[[Played], bool]] = [
        lambda played: played.card.suit is plays[0].card.suit,
        lambda played: played is plays[0],
        lambda played: played.seat == action.actor and not played.for_opposition,
        lambda played: played.seat == action.gamemaster and not played.for_opposition,
    ]
    for prefers in tiebreaks:
        tied = [played for played in tied if prefers(played)] or tied
    return tied[0] if len(tied) == 1 else None
