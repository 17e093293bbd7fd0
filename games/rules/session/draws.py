"""What the parts of drawing share: one player's draw, and their Card Ranges."""

from msgspec import Struct

from characters.rules.attributes import Ranges
from characters.rules.creation import ranges_of
from games.rules import piles, words
from games.rules.play import Play
from games.rules.state import Table
from play.rules.events import Secret
from tarot.cards import Card, Suit


class Draw(Struct, kw_only=True, omit_defaults=True):
    seat: int
    left: int
    initial: bool = False
    may_buy: bool = True
    fresh: bool = False
    """The hand's last card has just come from the shoe. Every such card waits for its player's next move,
    since a pause for only those that can be refused or exchanged would tell the table what was drawn."""
    past_full: bool = False
    """Two Reserve cards have paid for a card beyond a full hand."""
    turned: Card | None = None
    """A penalty card, face up while its player chooses among the lowest."""

    def use(self) -> None:
        self.left -= 1
        self.fresh = self.past_full = False


def ranges_in(table: Table, seat: int, suit: Suit) -> Ranges:
    return ranges_of(table.seats[seat].sheet, suit)


def kitty_for(table: Table, seat: int) -> list[Card]:
    """A character who draws from the Shadow Deck takes nothing from the kitty into the hand."""
    return table.kitty if piles.deck_of(table, seat) is table.tarot else []


def take_unseen(play: Play, card: Card, what: str, discarded: list[Card]) -> None:
    """Into the mover's hand. `what` ends the public sentence that begins with their name."""
    play.mover.hand.append(card)
    past = f", discarding {words.cards(discarded)}" if discarded else ""
    secret = Secret(play.seat, f"{play.name} {what}{past}. You get {words.the(card)}.", [*discarded, card])
    play.confide("card_drawn", f"{play.name} {what}{past}.", secret, discarded)
