"""Trump calls. One to another player's character invites them into the scene."""

from collections.abc import Iterator
from typing import Literal

from characters.rules.classes import BASIC_TRUMP_TRICKS
from characters.rules.sheet import Sheet
from doors.shapes import Line, Prose
from games.rules.offers import GameMove, Offer, SeatNumber, during, seat_hints
from games.rules.play import Play
from games.rules.state import Table
from games.rules.turns import guests, scenes
from games.rules.turns.record import Guest, TurnRecord


class TrumpCall(GameMove):
    """With Basic Trump Tricks, call a player's character who has Psyche 0 or more, or the blood of Oberon."""

    type: Literal["trump_call"] = "trump_call"
    rule = "trump-calls"
    seat: SeatNumber
    greeting: Prose


class TrumpCallNpc(GameMove):
    """With Basic Trump Tricks, call an NPC. The Gamemaster says whether they can, and will, answer."""

    type: Literal["trump_call_npc"] = "trump_call_npc"
    rule = "trump-calls"
    npc: Line
    greeting: Prose


def can_call(sheet: Sheet) -> bool:
    return any(power.name.casefold() == BASIC_TRUMP_TRICKS.casefold() for power in sheet.powers)


def can_receive(sheet: Sheet) -> bool:
    return sheet.attributes.coins >= 0 or sheet.blood_of_oberon


@during(TurnRecord)
def calling(table: Table, seat: int) -> Iterator[Offer]:
    turn, caller = table.innermost(TurnRecord), table.seats[seat]
    if (
        "trump_calls" not in table.rules.extras
        or seat != turn.actor
        or not caller.alive
        or not can_call(caller.sheet)
    ):
        return
    if reachable := [
        other for other in guests.outsiders(table, turn) if can_receive(table.seats[other].sheet)
    ]:
        why = "They need Psyche 0 or more, or the blood of Oberon, and must be outside the scene."
        hints = seat_hints(table, "seat", reachable)
        yield Offer(TrumpCall, "Make a trump call", _call, {"seat": reachable}, hints=hints, why=why)
    yield Offer(TrumpCallNpc, "Make a trump call to an NPC", _call)


def _call(play: Play, move: TrumpCall | TrumpCallNpc) -> None:
    called = play.table.name(move.seat) if isinstance(move, TrumpCall) else move.npc
    scene = play.table.innermost(TurnRecord).scene or scenes.open_scene(play, "A trump call")
    scene.is_played = True
    if isinstance(move, TrumpCall):
        scene.guests.append(Guest(move.seat, play.seat))
    play.announce("trump_called", f"{play.name} reaches for {called} through a trump.", words=move.greeting)
