"""Trumping the Action."""

from collections.abc import Iterator
from typing import Literal

from games.rules import piles, words
from games.rules.offers import CardPlay, Offer, card_offer, during
from games.rules.play import Play
from games.rules.session.rounds import tell_of_play
from games.rules.state import Table
from games.rules.turns.record import TurnRecord

RESERVE_CARDS = 2


class TrumpAction(CardPlay):
    """As a Supporting Player, play a trump from your hand to add an event to the scene."""

    type: Literal["trump_action"] = "trump_action"
    rule = "marking"
    become_gamemaster: bool = False
    """For the rest of the scene. You draw two Reserve cards."""


@during(TurnRecord)
def interrupting(table: Table, seat: int) -> Iterator[Offer]:
    turn = table.innermost(TurnRecord)
    supports = turn.scene and seat in table.order and seat not in (turn.actor, turn.gamemaster(table))
    if "trumping_the_action" in table.rules.extras and supports:
        trumps = [card for card in table.seats[seat].hand if card.is_trump]
        may_run_it = [False] if seat in turn.in_scene else [False, True]
        yield from card_offer(
            table, TrumpAction, "Trump the action", _trump, trumps, become_gamemaster=may_run_it
        )


def _trump(play: Play, move: TrumpAction) -> None:
    turn = play.table.innermost(TurnRecord)
    turn.mark_played()
    piles.spend(play, move.card, play.mover.hand)
    tell_of_play(play, move, "scene", " to trump the action")
    if move.become_gamemaster and turn.scene:
        turn.scene.gamemaster = play.seat
        drawn = piles.draw_spare(play, piles.deck_of(play.table, play.seat), RESERVE_CARDS)
        play.mover.reserve += drawn
        text = f"{play.name}'s player takes over as Gamemaster, and puts {words.cards(drawn)} in Reserve."
        play.announce("gamemaster_changed", text, cards=drawn)
