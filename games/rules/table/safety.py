"""The safety tools at a table."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from games.rules.offers import GameMove, Offer, during
from games.rules.play import Play
from games.rules.rulesets import Section
from games.rules.state import Frame, Table
from play.rules import safety
from play.rules.events import Event
from play.rules.moves import Group
from play.rules.safety import Safety


class _Tool(GameMove):
    rule: ClassVar[Section] = "table"
    group: ClassVar[Group] = "table"


class Unsigned(_Tool):
    """Nothing that is stored or shown may say who made it. The doors keep no receipt in its player's name."""

    anonymous: ClassVar[bool] = True


class TableSafetyCard(safety.PlaySafetyCard, Unsigned):
    __doc__ = safety.PlaySafetyCard.__doc__


class TableClearSafetyCard(safety.ClearSafetyCard, Unsigned):
    __doc__ = safety.ClearSafetyCard.__doc__


class TableSetBoundary(safety.SetBoundary, Unsigned):
    __doc__ = safety.SetBoundary.__doc__

    def limit_met(self, table: Table, seat: int) -> str | None:
        return safety.BOUNDARIES_FULL if len(table.safety.boundaries) >= safety.MOST_BOUNDARIES else None


class TableLiftBoundary(safety.LiftBoundary, Unsigned):
    __doc__ = safety.LiftBoundary.__doc__


class TablePause(safety.Pause, Unsigned):
    __doc__ = safety.Pause.__doc__


class TableResume(safety.Resume, Unsigned):
    __doc__ = safety.Resume.__doc__


class TableStarsAndWishes(safety.ShareStarsAndWishes, _Tool):
    __doc__ = safety.ShareStarsAndWishes.__doc__


def _unsigned(use: Callable[[Safety, Any], Event]) -> Callable[[Play, Any], None]:
    return lambda play, move: play.events.append(use(play.table.safety, move))


def _set_boundary(play: Play, move: TableSetBoundary) -> None:
    play.events.append(play.table.safety.set_boundary(move, play.table.rules.page("table")))


def _share(play: Play, move: TableStarsAndWishes) -> None:
    play.events += safety.stars_and_wishes(move, play.seat, f"the player of {play.name}")


_CARD = Offer(
    TableSafetyCard,
    "Play an X, N or O card",
    _unsigned(Safety.play_card),
    {"signal": list(safety.SIGNALS)},
    hints=lambda: {"signal": safety.SIGNALS},
    lasting=True,
)
_CLEAR = Offer(TableClearSafetyCard, "Put the card away", _unsigned(lambda tools, _: tools.clear_card()))
_PAUSE = Offer(TablePause, "Pause play", _unsigned(lambda tools, _: tools.pause()))
_RESUME = Offer(TableResume, "Resume play", _unsigned(lambda tools, _: tools.resume()))
_BOUNDARY = Offer(
    TableSetBoundary,
    "Add a line or a veil",
    _set_boundary,
    {"kind": list(safety.LIMITS)},
    hints=lambda: {"kind": safety.LIMITS},
    lasting=True,
)
_LIFT = _unsigned(Safety.lift_boundary)
_STARS = Offer(TableStarsAndWishes, "Share a star and a wish", _share)


@during(Frame)
def safety_tools(table: Table, seat: int) -> Iterator[Offer]:
    """Every seat has the same offers, so that none of them points at anyone."""
    tools = table.safety
    yield _CARD
    if tools.card:
        yield _CLEAR
    yield _RESUME if tools.paused else _PAUSE
    topics = [boundary.topic for boundary in tools.boundaries]
    if len(topics) < safety.MOST_BOUNDARIES:
        yield _BOUNDARY
    if topics:
        yield Offer(TableLiftBoundary, "Lift a line or a veil", _LIFT, {"topic": topics})
    if table.session and not table.order:
        yield _STARS
