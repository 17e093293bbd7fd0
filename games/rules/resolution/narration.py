"""The end of a Resolution, whether it runs its course or is cut short."""

from collections.abc import Iterator, Sequence
from typing import Literal

from doors.shapes import Prose
from games.rules.offers import GameMove, Offer, during
from games.rules.play import Play
from games.rules.resolution.challenges import Challenges
from games.rules.resolution.contest import Contest
from games.rules.resolution.record import STEPS, Outcome, Resolution, resolution, step
from games.rules.resolution.trick import TrickRecord
from games.rules.state import Frame, Table

_TOLD: dict[Outcome | None, str] = {
    "success": "a success",
    "failure": "a failure",
    "standoff": "an open result, neither success nor failure",
    "cut_short": "an action cut short",
}


class Narrate(GameMove):
    """When you have won the right, tell how the action ends. Keep every detail that the cards brought."""

    type: Literal["narrate"] = "narrate"
    rule = "resolution"
    narration: Prose


class CutShort(GameMove):
    """Abandon your action because your character's goals have changed. The last to play a card narrates."""

    type: Literal["cut_short"] = "cut_short"
    rule = "resolution"


class Narration(Frame):
    rule = "resolution"
    seat: int

    def waiting_on(self, table: Table) -> Sequence[int]:
        return (self.seat,)

    def prompt(self, table: Table) -> str:
        return f"{table.name(self.seat)} narrates {_TOLD[resolution(table).outcome]}."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        yield Offer(Narrate, f"Narrate {_TOLD[resolution(table).outcome]}", _narrate)


def _narrate(play: Play, move: Narrate) -> None:
    play.pop()
    outcome = resolution(play.table).outcome
    play.announce(
        "narrated", f"{play.name} narrates {_TOLD[outcome]}.", words=move.narration, outcome=outcome
    )


@step
def narration(action: Resolution, play: Play) -> None:
    if action.narrates_regardless is not None:
        action.narrator = action.narrates_regardless
    assert action.narrator is not None
    play.push(Narration(seat=action.narrator))


@step
def close(action: Resolution, play: Play) -> None:
    """Bonus cards that were not played are lost."""
    play.pop()
    for seat in play.table.seats:
        play.discard(*seat.bonus)
        seat.bonus = []
    if action.outcome == "success" and action.reward:
        STEPS[action.reward](action, play)


@during(TrickRecord, Challenges, Contest)
def abandoning(table: Table, seat: int) -> Iterator[Offer]:
    action = resolution(table)
    if seat == action.actor and action.last_to_play is not None:
        yield Offer(CutShort, "Abandon the action", _cut_short)


def _cut_short(play: Play, move: CutShort) -> None:
    play.announce("resolution_cut_short", f"{play.name} abandons the action.")
    action = resolution(play.table)
    assert action.last_to_play is not None
    action.end(play, "cut_short", action.last_to_play)
