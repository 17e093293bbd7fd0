"""The shoe, the discards and the kitty."""

from collections import Counter
from collections.abc import Callable, Sequence

from games.rules import words
from games.rules.play import Play
from games.rules.state import KITTY_SIZE, Deck, Table
from tarot.cards import DECK, SHADOW_DECK, Card

DECKS_FOR_PLAYERS = {3: 2, 4: 3, 5: 3, 6: 4}
_KEPT_FOR_PLAY = 40
_KEPT_FOR_SHADOWS = 10


def gather(play: Play) -> None:
    """Shuffles together every card that nobody holds."""
    table = play.table
    held = Counter(card for seat in table.seats for card in seat.held)
    shadows = sum(seat.alive and seat.sheet.draws_from_shadow for seat in table.seats)
    decks = table.house_rules.decks or DECKS_FOR_PLAYERS.get(len(table.players), 2)
    table.kitty = []
    table.tarot = _shuffled(play, DECK, decks, held)
    table.shadow = _shuffled(play, SHADOW_DECK, shadows, held)


def _shuffled(play: Play, deck: Sequence[Card], copies: int, held: Counter[Card]) -> Deck:
    """A deck leaves the game only when no hand needs it."""
    copies = max(copies, *(held[card] for card in deck))
    return Deck(copies, shuffle(play, [card for card in deck for _ in range(copies - held[card])]))


def shuffle(play: Play, cards: list[Card]) -> list[Card]:
    """Random keys take one call to the operating system, where `Random.shuffle` takes one a card."""
    keys = memoryview(play.rng.randbytes(8 * len(cards))).cast("Q")
    return [card for _, card in sorted(zip(keys, cards, strict=True))]


def add_shadow_deck(play: Play) -> None:
    shadow = play.table.shadow
    shadow.copies += 1
    shadow.shoe = shuffle(play, [*shadow.shoe, *SHADOW_DECK])


def deck_of(table: Table, seat: int) -> Deck:
    owner = table.seats[seat]
    return table.shadow if owner.alive and owner.sheet.draws_from_shadow else table.tarot


def draw(play: Play, deck: Deck) -> Card:
    if not deck.shoe:
        if not deck.discards:  # Newcomers' hands can take what was kept for play.
            deck.copies += 1
            deck.discards += SHADOW_DECK if deck is play.table.shadow else DECK
        deck.shoe, deck.discards = shuffle(play, deck.discards), []
    return deck.shoe.pop()


def search(
    play: Play, deck: Deck, wanted: Callable[[Card], bool], most: int | None = None
) -> tuple[Card, list[Card]]:
    """Draws until a wanted card comes, none is left to find, or `most` have been turned.

    Gives the last card, and those before it, which are discarded.
    """
    passed: list[Card] = []
    findable = any(map(wanted, deck.shoe + deck.discards))
    while not wanted(card := draw(play, deck)) and findable and len(passed) + 1 != most:
        passed.append(card)
        deck.discards.append(card)
    return card, passed


def spare(table: Table, deck: Deck) -> int:
    """How many cards may go to bonus, penalty and Reserve piles, and leave enough to fill hands and play."""
    unfilled = sum(
        max(seat.sheet.hand_size - len(seat.hand), 0)
        for number, seat in enumerate(table.seats)
        if seat.alive and deck_of(table, number) is deck
    )
    kept = _KEPT_FOR_SHADOWS if deck is table.shadow else _KEPT_FOR_PLAY
    return max(len(deck.shoe) + len(deck.discards) - unfilled - kept, 0)


def draw_spare(play: Play, deck: Deck, wanted: int) -> list[Card]:
    return [draw(play, deck) for _ in range(wanted and min(wanted, spare(play.table, deck)))]


def give_penalties(play: Play, seat: int, wanted: int) -> None:
    """Nobody sees them, their owner included."""
    if cards := draw_spare(play, deck_of(play.table, seat), wanted):
        play.table.seats[seat].penalties += cards
        text = f"{play.table.name(seat)} takes {words.count(len(cards), 'penalty card')}, face down."
        play.announce("penalty_cards_taken", text, seat=seat, count=len(cards))


def deal_kitty(play: Play) -> None:
    table = play.table
    play.discard(*table.kitty)
    table.kitty = [draw(play, table.tarot) for _ in range(KITTY_SIZE)]


def take_from_kitty(play: Play, card: Card, leaving: Card | None = None) -> Card:
    """Its place goes to `leaving`, or else to the top of the shoe."""
    kitty = play.table.kitty
    kitty[kitty.index(card)] = leaving or draw(play, play.table.tarot)
    return card


def take(play: Play, card: Card, *piles: list[Card]) -> Card:
    """From the first of `piles` that has it."""
    for pile in piles:
        if card in pile:
            if pile is play.table.kitty:
                return take_from_kitty(play, card)
            pile.remove(card)
            return card
    raise play.refuse("card_not_held", f"You have no more of {words.the(card)}. Choose another.", "cards")


def spend(play: Play, card: Card, *piles: list[Card]) -> None:
    play.discard(take(play, card, *piles))


def open_piles(table: Table, seat: int) -> tuple[list[Card], ...]:
    """A Reserve Hand may be played wherever the kitty may."""
    return table.kitty, table.seats[seat].reserve


def joined(piles: Sequence[list[Card]]) -> list[Card]:
    return [card for pile in piles for card in pile]
