"""The parts of a view that are about the players, and not about the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from games.rules.state import Lapse, Table
from play.rules.safety import Limit, Safety


@dataclass(slots=True)
class BoundaryView:
    kind: Limit
    topic: str


@dataclass(slots=True)
class SafetyView:
    paused: bool
    card: Literal["x", "n"] | None
    """The card that is up. Show it to everyone until it is put away."""
    about: str
    boundaries: Sequence[BoundaryView]


@dataclass(slots=True)
class TakeBackView:
    seat: int
    """Who asks."""
    move: str
    """The log's account of the move."""
    waiting_on: Sequence[int]


@dataclass(slots=True)
class DeadlineView:
    minutes: int
    then: Lapse
    due: datetime | None
    """When the table stops waiting. None between sessions and during a pause."""


def safety(tools: Safety) -> SafetyView:
    boundaries = [BoundaryView(one.kind, one.topic) for one in tools.boundaries]
    return SafetyView(tools.paused, tools.card, tools.about, boundaries)


def take_back(table: Table) -> TakeBackView | None:
    last = table.last_move
    return TakeBackView(last.seat, last.text, last.asking) if last and last.asking else None


def deadline(table: Table) -> DeadlineView | None:
    pace = table.pace
    if pace is None:
        return None
    return DeadlineView(pace.minutes, pace.then, datetime.fromtimestamp(pace.due, UTC) if pace.due else None)
