"""Step 1: a player describes an action and its stakes, alone or with others."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from doors.shapes import Prose
from games.rules import piles, words
from games.rules.offers import GameMove, Offer, SeatNumber, distinct, during, seat_hints
from games.rules.play import Play
from games.rules.resolution.record import Joint, Resolution
from games.rules.state import MOST_PLAYERS, Table
from games.rules.turns.record import TurnRecord
from tarot.cards import Card


class Declaration(GameMove):
    action: Prose
    """What your character does."""
    stakes: Prose
    """What they hope to gain by it."""
    alchemy: Card | None = None
    """If it uses alchemy, the trump from your hand whose meaning is the action."""
    reversed: bool = False
    """Read that trump upside down."""


class DeclareAction(Declaration):
    """As the Acting Player, attempt something. The Gamemaster then says how it is settled."""

    type: Literal["declare_action"] = "declare_action"
    rule = "resolution"


class DeclareJointAction(Declaration):
    """As the Acting Player, attempt something along with other characters in your scene, if they agree."""

    type: Literal["declare_joint_action"] = "declare_joint_action"
    rule = "joint-actions"
    partners: Annotated[tuple[SeatNumber, ...], Field(min_length=1, max_length=MOST_PLAYERS - 1)]
    joint: Literal["cooperative", "cross_purposes"]
    """Toward one goal, or each toward their own."""


class DeclareConflict(Declaration):
    """Act against another player's character in the scene. Its player must agree to the stakes."""

    type: Literal["declare_conflict"] = "declare_conflict"
    rule = "joint-actions"
    opponent: SeatNumber
    stakes_type: Literal["challenge", "stretch"]


def _alchemy(table: Table, seat: int) -> dict[str, list[Card] | list[bool]]:
    holder = table.seats[seat]
    trumps = (
        distinct(card for card in holder.hand if card.is_trump) if "alchemy" in table.rules.extras else []
    )
    return {"alchemy": trumps, "reversed": [False, True] if trumps else [False]}


def action(table: Table, turn: TurnRecord) -> Offer:
    label = "Answer with an action" if turn.confronted else "Attempt something"
    return Offer(DeclareAction, label, _alone, _alchemy(table, turn.actor))


@during(TurnRecord)
def jointly(table: Table, seat: int) -> Iterator[Offer]:
    turn = table.innermost(TurnRecord)
    present = [each for each in turn.in_scene if table.seats[each].alive and not table.seats[each].needs_hand]
    others = [other for other in present if other != seat]
    if seat not in present or not others:
        return
    if seat == turn.actor:
        choices = {"partners": others, "joint": ["cooperative", "cross_purposes"], **_alchemy(table, seat)}
        hints = seat_hints(table, "partners", others)
        yield Offer(
            DeclareJointAction, "Attempt something together", _together, choices, {"partners": others}, hints
        )
    choices = {"opponent": others, "stakes_type": ["challenge", "stretch"], **_alchemy(table, seat)}
    hints = seat_hints(table, "opponent", others)
    yield Offer(DeclareConflict, "Act against another character", _against, choices, hints=hints)


def begin(
    play: Play, action: str, stakes: str, joint: Joint = "solo", partners: tuple[int, ...] = ()
) -> Resolution:
    table, turn = play.table, play.table.innermost(TurnRecord)
    scene = turn.scene
    declared = Resolution(
        action=action,
        stakes=stakes,
        actors=[play.seat, *(seat for seat in table.clockwise(play.seat) if seat in partners)],
        gamemaster=turn.gamemaster(table),
        steps=["call"] if joint == "solo" else ["agreement", "call"],
        joint=joint,
        from_kitty=bool(scene and scene.flashback and table.rules.flashbacks_from_kitty),
        narrates_regardless=turn.actor if scene and scene.declared else None,
    )
    turn.has_acted, turn.confronted = True, False
    turn.mark_played()
    play.announce("action_declared", f"{play.name} makes an attempt.", words=action, joint=joint)
    play.announce("stakes_stated", "What is at stake:", words=stakes)
    play.push(declared)
    return declared


def _declare(play: Play, move: Declaration, joint: Joint, partners: tuple[int, ...] = ()) -> Resolution:
    if move.alchemy:
        piles.spend(play, move.alchemy, play.mover.hand)
        text = f"{play.name} works alchemy with {words.the(move.alchemy, move.reversed)}."
        play.announce("alchemy_worked", text, cards=[move.alchemy], reversed=move.reversed).channel = "story"
    return begin(play, move.action, move.stakes, joint, partners)


def _alone(play: Play, move: DeclareAction) -> None:
    _declare(play, move, "solo")


def _together(play: Play, move: DeclareJointAction) -> None:
    _declare(play, move, move.joint, move.partners)


def _against(play: Play, move: DeclareConflict) -> None:
    conflict = _declare(play, move, "conflicting")
    conflict.opponent, conflict.stakes_type = move.opponent, move.stakes_type
