"""Drawing into a full hand: one action, which ends the draw."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from games.rules import piles, words
from games.rules.offers import GameMove, Offer, card_offer, distinct
from games.rules.play import Play
from games.rules.session.draws import Draw, kitty_for, take_unseen
from games.rules.state import Table
from tarot.cards import Card


class SwapTrumpWithKitty(GameMove):
    """With a full hand, in place of drawing, exchange one of your trumps for one in the kitty."""

    type: Literal["swap_trump_with_kitty"] = "swap_trump_with_kitty"
    rule = "drawing"
    give: Card
    card: Card
    """The trump to take."""


class SwapTrumpWithShoe(GameMove):
    """With a full hand, in place of drawing, exchange one of your trumps for the next one in the shoe."""

    type: Literal["swap_trump_with_shoe"] = "swap_trump_with_shoe"
    rule = "drawing"
    give: Card


class DrawToReserve(GameMove):
    """With a full hand, draw one card face up into your Reserve Hand."""

    type: Literal["draw_to_reserve"] = "draw_to_reserve"
    rule = "drawing"


class TradeReserve(GameMove):
    """With a full hand, discard two Reserve cards to draw one more card into the hand."""

    type: Literal["trade_reserve"] = "trade_reserve"
    rule = "drawing"
    cards: Annotated[tuple[Card, ...], Field(min_length=2, max_length=2)]


def offers(table: Table, draw: Draw) -> Iterator[Offer]:
    seat = table.seats[draw.seat]
    if piles.spare(table, piles.deck_of(table, draw.seat)):
        yield Offer(DrawToReserve, "Draw a card into your Reserve Hand", partial(_to_reserve, draw))
    if own := distinct(card for card in seat.hand if card.is_trump):
        trumps = [card for card in kitty_for(table, draw.seat) if card.is_trump]
        label = "Exchange a trump with the kitty"
        yield from card_offer(table, SwapTrumpWithKitty, label, partial(_with_kitty, draw), trumps, give=own)
        yield Offer(
            SwapTrumpWithShoe, "Exchange a trump with the shoe", partial(_with_shoe, draw), {"give": own}
        )
    if len(seat.reserve) >= 2:
        label, choices = "Trade two Reserve cards for a draw", {"cards": seat.reserve}
        yield Offer(TradeReserve, label, partial(_trade_reserve, draw), choices, {"cards": seat.reserve[:2]})


def _to_reserve(draw: Draw, play: Play, move: DrawToReserve) -> None:
    draw.left, draw.fresh = 0, False
    play.mover.reserve.append(card := piles.draw(play, piles.deck_of(play.table, play.seat)))
    play.announce(
        "reserve_drawn", f"{play.name} draws {words.the(card)} into the Reserve Hand.", cards=[card]
    )


def _with_kitty(draw: Draw, play: Play, move: SwapTrumpWithKitty) -> None:
    draw.left, draw.fresh = 0, False
    play.mover.hand.remove(move.give)
    play.mover.hand.append(piles.take_from_kitty(play, move.card, leaving=move.give))
    text = f"{play.name} exchanges {words.the(move.give)} for {words.the(move.card)} from the kitty."
    play.announce("card_traded", text, cards=[move.give, move.card])


def _with_shoe(draw: Draw, play: Play, move: SwapTrumpWithShoe) -> None:
    draw.left, draw.fresh = 0, False
    card, passed = piles.search(play, piles.deck_of(play.table, play.seat), lambda card: card.is_trump)
    if card.is_trump:
        piles.spend(play, move.give, play.mover.hand)
        take_unseen(play, card, "exchanges a trump with the shoe", [move.give, *passed])
    else:
        play.discard(card)
        play.announce("search_failed", f"{play.name} finds no trump left in the shoe.", cards=[card])


def _trade_reserve(draw: Draw, play: Play, move: TradeReserve) -> None:
    for card in move.cards:
        piles.spend(play, card, play.mover.reserve)
    draw.left, draw.fresh, draw.past_full = 1, False, True
    text = f"{play.name} discards {words.cards(move.cards)} from the Reserve Hand, for a draw."
    play.announce("reserve_traded", text, cards=move.cards)
