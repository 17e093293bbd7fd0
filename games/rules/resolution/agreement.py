"""A Joint Action needs the consent of everyone whose character is in it, and costs them their turn."""

from collections.abc import Iterator, Sequence
from typing import Literal

from doors.shapes import OptionalProse
from games.rules import words
from games.rules.offers import GameMove, Offer, during
from games.rules.play import Play
from games.rules.resolution.record import Resolution, resolution, step
from games.rules.session.drawing import Drawing, cards_of_a_turn
from games.rules.state import Frame, Table
from games.rules.turns.record import TurnRecord


class AgreeToAction(GameMove):
    """Take part in a Joint Action, or accept a conflict's stakes. A Resolution then counts as your turn.

    When the Acting Player started the conflict, you keep your turn.
    """

    type: Literal["agree_to_action"] = "agree_to_action"
    rule = "joint-actions"
    goal: OptionalProse = ""
    """What your own character wants."""
    draw_now: bool = False
    """Against the Acting Player, draw your next turn's two cards now."""


class DeclineAction(GameMove):
    """Stay out of a Joint Action. A conflict that you decline does not happen."""

    type: Literal["decline_action"] = "decline_action"
    rule = "joint-actions"


class StopWaiting(GameMove):
    """Go on with your Joint Action without those who have not answered. An unanswered conflict is dropped."""

    type: Literal["stop_waiting"] = "stop_waiting"
    rule = "joint-actions"


class Agreement(Frame):
    rule = "joint-actions"
    asked: list[int]

    def waiting_on(self, table: Table) -> Sequence[int]:
        return self.asked

    def proceed(self, play: Play) -> None:
        play.pop()
        resolution(play.table).find_neutral_gamemaster(play.table)

    def prompt(self, table: Table) -> str:
        joint, asked = resolution(table), words.names(table, self.asked)
        if joint.opponent is None:
            return f"{asked} may take part in {table.name(joint.actor)}'s action, or decline."
        return f"{asked} may accept the stakes of {table.name(joint.actor)}'s conflict, or decline."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        joint = resolution(table)
        may_draw = _keeps_turn(table, joint, seat) and not table.seats[seat].has_drawn
        label = "Take part" if joint.opponent is None else f"Accept the stakes ({joint.stakes_type})"
        yield Offer(AgreeToAction, label, self._agree, {"draw_now": [False, True] if may_draw else [False]})
        yield Offer(DeclineAction, "Decline", lambda play, _: self.leave_out(play, [seat]), yields=True)

    def _agree(self, play: Play, move: AgreeToAction) -> None:
        self.asked.remove(play.seat)
        resolution(play.table).opponent_draws = move.draw_now
        play.announce("action_agreed", f"{play.name} takes part.", words=move.goal)

    def leave_out(self, play: Play, seats: list[int]) -> None:
        joint = resolution(play.table)
        play.announce("action_declined", f"It goes on without {words.names(play.table, seats)}.", seats=seats)
        self.asked = [seat for seat in self.asked if seat not in seats]
        joint.actors = [seat for seat in joint.actors if seat not in seats]
        if joint.opponent in seats:
            play.events[-1].text = "The stakes are not agreed, so the conflict does not happen."
            joint.steps = ["close"]
        elif len(joint.actors) == 1:
            joint.joint = "solo"


@during(Agreement)
def not_waiting(table: Table, seat: int) -> Iterator[Offer]:
    """The turn's owner can always go on."""
    if seat in (resolution(table).actor, table.innermost(TurnRecord).actor):
        asking = table.innermost(Agreement)
        yield Offer(
            StopWaiting, "Stop waiting for an answer", lambda play, _: asking.leave_out(play, asking.asked)
        )


@step
def agreement(joint: Resolution, play: Play) -> None:
    play.push(Agreement(asked=joint.parties[1:]))


def _keeps_turn(table: Table, joint: Resolution, seat: int) -> bool:
    return seat == joint.opponent and joint.actor == table.innermost(TurnRecord).actor


@step
def joint_draws(joint: Resolution, play: Play) -> None:
    """Those who act in another's turn draw their own turn's cards now, and miss that turn."""
    table, draws = play.table, []
    for seat in joint.parties:
        holder, keeps_turn = table.seats[seat], _keeps_turn(table, joint, seat)
        if seat == table.innermost(TurnRecord).actor:
            continue
        holder.misses_turn |= not keeps_turn
        if not holder.has_drawn and (joint.opponent_draws or not keeps_turn):
            holder.has_drawn = True
            draws.append(cards_of_a_turn(table, seat))
    play.push(Drawing(draws=draws))
