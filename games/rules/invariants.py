"""What is true of every table that the engine gives back."""

from collections import Counter

from games.rules.legality import offers, waiting_on
from games.rules.resolution.record import Resolution
from games.rules.state import FEWEST_PLAYERS, KITTY_SIZE, Table
from tarot.cards import DECK, SHADOW_DECK


def broken_invariants(table: Table) -> list[str]:
    """It names no card, since a caller may log it."""
    cards = Counter(table.kitty)
    for pile in (table.tarot.shoe, table.tarot.discards, table.shadow.shoe, table.shadow.discards):
        cards.update(pile)
    for seat in table.seats:
        cards.update(seat.held)
    for frame in table.stack:
        cards.update(frame.cards())
    can_play = [
        number
        for number in range(len(table.seats))
        if any(offer.move.group == "play" for offer in offers(table, number))
    ]
    is_ready = len(table.players) >= FEWEST_PLAYERS and not (
        table.top.waits_for_server or table.safety.paused
    )
    holds = {
        "every card is in exactly one place": (
            cards == Counter(DECK * table.tarot.copies + SHADOW_DECK * table.shadow.copies)
        ),
        "the kitty has nine cards in a session": len(table.kitty) == (KITTY_SIZE if table.order else 0),
        "every awaited seat has a move": not is_ready or {*waiting_on(table)} <= {*can_play},
        "the table waits for someone": bool(waiting_on(table)) or not is_ready,
        "bonus cards last one Resolution": (
            bool(table.find(Resolution)) or not any(seat.bonus or seat.pushing for seat in table.seats)
        ),
        "the dead hold no cards but the opposition's": not any(
            seat.dead and seat.held != seat.bonus for seat in table.seats
        ),
    }
    return [claim for claim, is_true in holds.items() if not is_true]
