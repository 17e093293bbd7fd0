"""Walking the Pattern."""

from collections.abc import Iterator
from typing import Literal

from characters.rules.classes import PATTERN_POWERS
from characters.rules.sheet import MOST_ITEMS, Power
from doors.shapes import Prose
from games.rules import sheets
from games.rules.offers import GameMove, Offer, during
from games.rules.play import Play
from games.rules.resolution import declaring
from games.rules.resolution.record import Resolution, step
from games.rules.state import Table
from games.rules.turns.record import TurnRecord

DIFFICULTY = 6


class WalkPattern(GameMove):
    """As the Acting Player, walk the Pattern: always a Full Resolution of Difficulty 6."""

    type: Literal["walk_pattern"] = "walk_pattern"
    rule = "pattern"
    stakes: Prose
    """What your character hopes for at its centre."""


@during(TurnRecord)
def walking(table: Table, seat: int) -> Iterator[Offer]:
    if (
        "pattern" in table.rules.extras
        and seat == table.innermost(TurnRecord).actor
        and table.seats[seat].alive
    ):
        yield Offer(WalkPattern, "Walk the Pattern", _walk)


def _walk(play: Play, move: WalkPattern) -> None:
    walk = declaring.begin(play, f"{play.name} walks the Pattern.", move.stakes)
    walk.fixed_difficulty, walk.reward = DIFFICULTY, first_walk.__name__


@step
def first_walk(walk: Resolution, play: Play) -> None:
    walker = play.table.seats[walk.actor]
    sheet = walker.sheet
    if walker.dead or sheet.walked_the_pattern:
        return
    known = {power.name.casefold() for power in sheet.powers}
    gained = [Power(name=name) for name in PATTERN_POWERS if name.casefold() not in known]
    powers, points = [*sheet.powers, *gained][:MOST_ITEMS], sheet.character_points + 1
    sheet = sheets.revised(play, sheet, powers=powers, character_points=points, walked_the_pattern=True)
    text = f"A first walk gives {sheet.name} {', '.join(PATTERN_POWERS)} and a Character Point."
    sheets.write(play, walk.actor, sheet, "pattern_walked", text)
