"""Drawing cards into a hand, one at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Literal

from games.rules import piles, words
from games.rules.offers import GameMove, Offer, card_offer
from games.rules.play import Play
from games.rules.session import full_hand, penalties, refusal
from games.rules.session.draws import Draw, kitty_for, ranges_in, take_unseen
from games.rules.state import Frame, Phase, Table
from play.rules.events import Secret
from tarot.cards import Card, Suit

CARDS_A_TURN = 2
TRUMP_PRICE = 2
INITIAL_CARDS_UNCHOSEN = 5


class DrawCard(GameMove):
    """When it is your draw, take the top card of the shoe. Doing so keeps the card drawn before it."""

    type: Literal["draw_card"] = "draw_card"
    rule = "drawing"


class DrawHand(GameMove):
    """Draw the rest of your initial hand at once. It stops at a card that you must refuse."""

    type: Literal["draw_hand"] = "draw_hand"
    rule = "drawing"


class DrawToSuit(GameMove):
    """With fewer cards of a suit than your minimum, draw until you find that suit."""

    type: Literal["draw_to_suit"] = "draw_to_suit"
    rule = "drawing"
    suit: Suit
    keep_trump: bool = False
    """If the first card is a trump, keep it."""


class BuyCard(GameMove):
    """In place of a draw, take a card from the kitty, for up to two penalty cards."""

    type: Literal["buy_card"] = "buy_card"
    rule = "drawing"
    card: Card


class FinishDrawing(GameMove):
    """Keep your hand as it is, when it is full or you have drawn your last card."""

    type: Literal["finish_drawing"] = "finish_drawing"
    rule = "drawing"


def initial_hand(table: Table, seat: int) -> Draw:
    table.seats[seat].needs_hand = False
    return Draw(seat=seat, left=table.seats[seat].sheet.hand_size, initial=True)


def cards_of_a_turn(table: Table, seat: int) -> Draw:
    return initial_hand(table, seat) if table.seats[seat].needs_hand else Draw(seat=seat, left=CARDS_A_TURN)


def price(table: Table, seat: int, card: Card) -> int:
    return table.rules.suited_price(card, ranges_in(table, seat, card.suit)) if card.suit else TRUMP_PRICE


class Drawing(Frame):
    """Several players may draw at once."""

    rule = "drawing"
    draws: list[Draw]
    opens_session: bool = False

    def phase(self) -> Phase | None:
        return "initial_hands" if self.opens_session else None

    def waiting_on(self, table: Table) -> Sequence[int]:
        return [draw.seat for draw in self.draws if draw.left or draw.fresh or draw.turned]

    def prompt(self, table: Table) -> str:
        seats = self.waiting_on(table)
        return f"{words.names(table, seats)} {'draws' if len(seats) == 1 else 'draw'} cards."

    def cards(self) -> Iterable[Card]:
        return [draw.turned for draw in self.draws if draw.turned]

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        draw = next(draw for draw in self.draws if draw.seat == seat)
        if not refusal.must_refuse(table, draw):
            yield from _going_on(table, draw)
        if draw.fresh:
            yield from refusal.offers(table, draw)


def _going_on(table: Table, draw: Draw) -> Iterator[Offer]:
    seat = table.seats[draw.seat]
    is_full = len(seat.hand) >= seat.sheet.hand_size and not draw.past_full
    if draw.turned or (draw.left and seat.penalties):
        yield from penalties.offers(table, draw, is_full)
    elif draw.left and not is_full:
        yield from _draws(table, draw)
    else:
        label = f"Keep {words.the(seat.hand[-1])}" if draw.fresh else "Keep your full hand as it is"
        yield Offer(FinishDrawing, label, partial(_finish, draw), yields=True)
        if draw.left:
            yield from full_hand.offers(table, draw)


def _draws(table: Table, draw: Draw) -> Iterator[Offer]:
    hand = table.seats[draw.seat].hand
    if draw.initial and draw.left > 1:
        yield Offer(DrawHand, f"Draw {draw.left} cards for your hand", partial(_draw_hand, draw))
    yield Offer(DrawCard, "Draw a card", partial(_draw, draw))
    short = [
        suit
        for suit in Suit
        if sum(card.suit is suit for card in hand) < ranges_in(table, draw.seat, suit).minimum_cards
    ]
    if short and not (draw.initial and len(hand) < INITIAL_CARDS_UNCHOSEN):
        why = "You hold your minimum of that suit."
        yield Offer(
            DrawToSuit, "Draw to a suit that you lack", partial(_to_suit, draw), {"suit": short}, why=why
        )
    if draw.may_buy:

        def cost(card: Card) -> str:
            owed = price(table, draw.seat, card)
            return f"Costs {words.count(owed, 'penalty card')}." if owed else "Free."

        label = "Buy a card from the kitty"
        yield from card_offer(table, BuyCard, label, partial(_buy, draw), kitty_for(table, draw.seat), cost)


def _draw(draw: Draw, play: Play, move: DrawCard) -> None:
    draw.use()
    draw.fresh = True
    take_unseen(play, piles.draw(play, piles.deck_of(play.table, play.seat)), "draws a card", [])


def _draw_hand(draw: Draw, play: Play, move: DrawHand) -> None:
    deck, drawn = piles.deck_of(play.table, play.seat), []
    while draw.left and not refusal.must_refuse(play.table, draw):
        draw.use()
        draw.fresh = True
        drawn.append(piles.draw(play, deck))
        play.mover.hand.append(drawn[-1])
    text = f"{play.name} draws {words.count(len(drawn), 'card')}."
    play.confide("card_drawn", text, Secret(play.seat, f"{text} You get {words.cards(drawn)}.", drawn))


def _to_suit(draw: Draw, play: Play, move: DrawToSuit) -> None:
    draw.use()
    draw.fresh = True
    deck, discarded = piles.deck_of(play.table, play.seat), []
    card = piles.draw(play, deck)
    if card.suit is not move.suit and not (card.is_trump and move.keep_trump):
        first, most = card, play.table.rules.longest_suit_search
        card, passed = piles.search(play, deck, lambda card: card.suit is move.suit, most)
        play.discard(first)
        discarded = [first, *passed]
    take_unseen(play, card, f"draws to {move.suit.label}", discarded)


def _buy(draw: Draw, play: Play, move: BuyCard) -> None:
    draw.use()
    owed = price(play.table, play.seat, move.card)
    play.mover.hand.append(piles.take_from_kitty(play, move.card))
    cost = words.count(owed, "penalty card") if owed else "nothing"
    text = f"{play.name} buys {words.the(move.card)} from the kitty for {cost}."
    play.announce("card_bought", text, cards=[move.card], price=owed)
    piles.give_penalties(play, play.seat, owed)


def _finish(draw: Draw, play: Play, move: FinishDrawing) -> None:
    draw.left, draw.fresh = 0, False
    play.announce("drawing_finished", f"{play.name} holds {words.count(len(play.mover.hand), 'card')}.")
