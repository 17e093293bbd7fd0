"""Drawing with penalty cards."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from games.rules import piles, words
from games.rules.offers import GameMove, Offer, card_offer, distinct
from games.rules.play import Play
from games.rules.session.draws import Draw, kitty_for
from games.rules.session.seating import standing
from games.rules.state import Table
from tarot.cards import Card


class WorkOffPenalty(GameMove):
    """Use a draw to be rid of a penalty card: it goes to the kitty, and you take the lowest card there.

    With a full hand, it is simply discarded.
    """

    type: Literal["work_off_penalty"] = "work_off_penalty"
    rule = "drawing"


class TakeLowest(GameMove):
    """After a penalty card, choose among the kitty's cards that tie for lowest."""

    type: Literal["take_lowest"] = "take_lowest"
    rule = "drawing"
    card: Card


def lowest(cards: list[Card]) -> list[Card]:
    """The lowest suited cards or, with none, the lowest trump."""
    candidates = [card for card in cards if card.suit] or cards
    least = min(map(standing, candidates))
    return distinct(card for card in candidates if standing(card) == least)


def offers(table: Table, draw: Draw, hand_is_full: bool) -> Iterator[Offer]:
    if draw.turned:
        tied = lowest([*table.kitty, draw.turned])
        yield from card_offer(table, TakeLowest, "Take one of the lowest cards", partial(_choose, draw), tied)
    elif hand_is_full or not kitty_for(table, draw.seat):
        yield Offer(WorkOffPenalty, "Discard a penalty card in place of a draw", partial(_discard, draw))
    else:
        yield Offer(WorkOffPenalty, "Trade a penalty card for the kitty's lowest card", partial(_turn, draw))


def _discard(draw: Draw, play: Play, move: WorkOffPenalty) -> None:
    draw.use()
    play.discard(card := play.mover.penalties.pop())
    play.announce(
        "penalty_discarded", f"{play.name} discards a penalty card: {words.the(card)}.", cards=[card]
    )


def _turn(draw: Draw, play: Play, move: WorkOffPenalty) -> None:
    draw.use()
    draw.turned = card = play.mover.penalties.pop()
    play.announce(
        "penalty_turned", f"{play.name} puts a penalty card in the kitty: {words.the(card)}.", cards=[card]
    )
    first, *others = lowest([*play.table.kitty, card])
    if not others:
        _choose(draw, play, TakeLowest(card=first))


def _choose(draw: Draw, play: Play, move: TakeLowest) -> None:
    if move.card != draw.turned:
        piles.take_from_kitty(play, move.card, leaving=draw.turned)
    play.mover.hand.append(move.card)
    draw.turned = None
    play.announce(
        "lowest_taken", f"{play.name} takes the lowest card: {words.the(move.card)}.", cards=[move.card]
    )
