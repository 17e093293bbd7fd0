"""Whose tricks count together in a Full Resolution."""

from dataclasses import dataclass
from typing import Literal

from games.rules.resolution.record import OPPOSITION, Resolution
from games.rules.state import Table

OPPOSITION_DRAW = 4

Share = Literal["all", "majority", "half_or_fewer"]


@dataclass(frozen=True, slots=True)
class Camp:
    side: Literal["acting", "opposing", "supporting"]
    members: list[int]
    narrator: int

    def tricks(self, action: Resolution) -> int:
        return sum(taker in self.members for taker in action.takers)


def share(table: Table, action: Resolution) -> Share:
    """How many of the players act."""
    acting, everyone = len(action.actors), len(table.order)
    if acting == everyone:
        return "all"
    return "majority" if action.joint == "cooperative" and 2 * acting > everyone else "half_or_fewer"


def opposition(table: Table, action: Resolution) -> Camp:
    """In a cooperative action, the Gamemaster pools with enough of those to the left to match the actors."""
    if action.opponent is not None:
        return Camp("opposing", [action.opponent], action.opponent)
    others = [seat for seat in table.clockwise(action.gamemaster) if seat not in action.actors]
    size = len(action.actors) if action.joint == "cooperative" else 1
    return Camp("opposing", [*others[:size], OPPOSITION], action.gamemaster)


def bystanders(table: Table, action: Resolution) -> list[int]:
    taken = action.actors + opposition(table, action).members
    return [seat for seat in table.clockwise(action.actor) if seat not in taken]


def camps(table: Table, action: Resolution) -> list[Camp]:
    together = [action.actors] if action.joint == "cooperative" else [[seat] for seat in action.actors]
    alone = [[seat] for seat in bystanders(table, action) if not any(seat in pool for pool in action.pools)]
    return [
        *(Camp("acting", members, members[0]) for members in together),
        opposition(table, action),
        *(Camp("supporting", members, members[0]) for members in action.pools + alone),
    ]


def leading(table: Table, action: Resolution) -> list[Camp]:
    everyone = camps(table, action)
    most = max(camp.tricks(action) for camp in everyone)
    return [camp for camp in everyone if camp.tricks(action) == most]


def opposition_draw(table: Table, action: Resolution, seat: int) -> int:
    """How many cards this seat draws to choose an Opposition Card from, in each trick."""
    if (acting := share(table, action)) == "all":
        return OPPOSITION_DRAW
    if acting == "majority" and seat == action.gamemaster:
        return OPPOSITION_DRAW * (2 * len(action.actors) - len(table.order))
    return 0
