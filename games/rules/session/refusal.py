"""What a player may, or must, do with a card that has just come from the shoe."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from games.rules import piles, words
from games.rules.offers import GameMove, Offer, card_offer
from games.rules.play import Play
from games.rules.session.draws import Draw, kitty_for, ranges_in, take_unseen
from games.rules.state import Table
from tarot.cards import Card


class RefuseCard(GameMove):
    """Trade a card just drawn, outside your Card Range, for one in the kitty."""

    type: Literal["refuse_card"] = "refuse_card"
    rule = "drawing"
    card: Card
    """The card to take from the kitty."""


class Redraw(GameMove):
    """Discard a card just drawn, above your Card Range, and keep the top of the shoe instead."""

    type: Literal["redraw"] = "redraw"
    rule = "drawing"


class ExchangeTrump(GameMove):
    """Trade a trump just drawn for a trump in the kitty."""

    type: Literal["exchange_trump"] = "exchange_trump"
    rule = "drawing"
    card: Card
    """The trump to take from the kitty."""


def must_refuse(table: Table, draw: Draw) -> bool:
    if not draw.fresh:
        return False
    card = table.seats[draw.seat].hand[-1]
    return card.suit is not None and card.rank > ranges_in(table, draw.seat, card.suit).highest


def offers(table: Table, draw: Draw) -> Iterator[Offer]:
    drawn, kitty, trade = table.seats[draw.seat].hand[-1], kitty_for(table, draw.seat), partial(_trade, draw)
    name = words.the(drawn)
    if drawn.suit is None:
        trumps = [card for card in kitty if card.is_trump]
        yield from card_offer(
            table, ExchangeTrump, f"Exchange {name} for a trump in the kitty", trade, trumps
        )
        return
    ranges = ranges_in(table, draw.seat, drawn.suit)
    same_suit = [card for card in kitty if card.suit == drawn.suit]
    if drawn.rank > ranges.highest:
        lower = [card for card in same_suit if card.rank < drawn.rank]
        in_range = [card for card in kitty if card.suit and card.rank <= ranges.highest]
        label = f"Trade {name}, which is above your Card Range, for a card in the kitty"
        why = f"Take a lower card of its suit, or any suited card of rank {ranges.highest} or less."
        yield from card_offer(table, RefuseCard, label, trade, lower + in_range, why=why)
        yield Offer(
            Redraw, f"Discard {name}, which is above your Card Range, and draw again", partial(_redraw, draw)
        )
    elif drawn.rank < ranges.lowest:
        label = f"Trade {name}, which is below your Card Range, for one of its suit"
        yield from card_offer(table, RefuseCard, label, trade, same_suit)


def _trade(draw: Draw, play: Play, move: RefuseCard | ExchangeTrump) -> None:
    given = play.mover.hand.pop()
    play.mover.hand.append(piles.take_from_kitty(play, move.card, leaving=given))
    draw.fresh = False
    text = f"{play.name} trades {words.the(given)}, just drawn, for {words.the(move.card)} from the kitty."
    play.announce("card_traded", text, cards=[given, move.card])


def _redraw(draw: Draw, play: Play, move: Redraw) -> None:
    refused, skips_trumps = play.mover.hand.pop(), play.table.rules.redraw_skips_trumps
    deck = piles.deck_of(play.table, play.seat)
    card, passed = piles.search(play, deck, lambda card: not (skips_trumps and card.is_trump))
    play.discard(refused)
    draw.fresh = False
    take_unseen(play, card, "refuses a card and draws again", [refused, *passed])
