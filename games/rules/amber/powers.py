"""Activating powers."""

from collections.abc import Iterator
from typing import Literal

from doors.shapes import Line
from games.rules import piles
from games.rules.offers import CardPlay, Offer, card_offer, during
from games.rules.play import Play
from games.rules.resolution.call import Call
from games.rules.resolution.challenges import Challenges
from games.rules.resolution.trick import TrickRecord
from games.rules.session.rounds import tell_of_play
from games.rules.state import Table
from games.rules.turns.record import TurnRecord
from tarot.cards import PAGE


class UsePower(CardPlay):
    """Make a minor use of one of your powers, with a face card or a trump from your hand."""

    type: Literal["use_power"] = "use_power"
    rule = "powers"
    power: Line


class UseMajorPower(CardPlay):
    """Make a major use of one of your major powers, with a trump from your hand."""

    type: Literal["use_major_power"] = "use_major_power"
    rule = "powers"
    power: Line


@during(TurnRecord, Call, Challenges, TrickRecord)
def activating(table: Table, seat: int) -> Iterator[Offer]:
    holder = table.seats[seat]
    if (
        "powers" not in table.rules.extras
        or not holder.hand
        or seat not in table.innermost(TurnRecord).in_scene
    ):
        return
    if powers := [power.name for power in holder.sheet.powers]:
        cards = [card for card in holder.hand if card.is_trump or card.rank >= PAGE]
        yield from card_offer(table, UsePower, "Use a power in a minor way", _use, cards, power=powers)
    if major := [power.name for power in holder.sheet.powers if power.major]:
        trumps = [card for card in holder.hand if card.is_trump]
        yield from card_offer(table, UseMajorPower, "Use a power in a major way", _use, trumps, power=major)


def _use(play: Play, move: UsePower | UseMajorPower) -> None:
    piles.spend(play, move.card, play.mover.hand)
    play.table.innermost(TurnRecord).mark_played()
    use = "major" if isinstance(move, UseMajorPower) else "minor"
    tell_of_play(play, move, "power", f" for a {use} use of {move.power}", power=move.power)
