"""Bringing another player's character into a scene. The turn never waits for the answer."""

from collections.abc import Iterator
from typing import Literal

from doors.shapes import Prose
from games.rules.offers import Choices, GameMove, Offer, SeatNumber, during, seat_hints
from games.rules.play import Play
from games.rules.state import Table
from games.rules.turns.record import Guest, Scene, TurnRecord


class InviteToScene(GameMove):
    """As the Acting Player, ask another character into your scene."""

    type: Literal["invite_to_scene"] = "invite_to_scene"
    rule = "joint-actions"
    seat: SeatNumber
    intent: Prose
    """What you want of them, and whether it may come to a conflict."""


class AskToJoin(GameMove):
    """Ask the Acting Player to let your character into their scene."""

    type: Literal["ask_to_join"] = "ask_to_join"
    rule = "joint-actions"
    intent: Prose
    """Whether you come to help, to oppose, or for your own ends."""


class AnswerJoining(GameMove):
    """Answer an invitation to a scene or, as the Acting Player, a request to join yours."""

    type: Literal["answer_joining"] = "answer_joining"
    rule = "joint-actions"
    seat: SeatNumber
    """Whose character would join."""
    accept: bool


class LeaveScene(GameMove):
    """Take your character out of another player's scene."""

    type: Literal["leave_scene"] = "leave_scene"
    rule = "joint-actions"


def outsiders(table: Table, turn: TurnRecord) -> list[int]:
    """Those who have a character to bring, and have not been asked."""
    asked = [guest.seat for guest in turn.scene.guests] if turn.scene else []
    return [
        seat
        for seat in table.order
        if table.seats[seat].alive and not table.seats[seat].needs_hand and seat not in turn.in_scene + asked
    ]


def owed_by(turn: TurnRecord, seat: int) -> list[int]:
    """The guests for whom this seat's consent is wanted."""
    guests = turn.scene.guests if turn.scene else []
    return [g.seat for g in guests if seat == (g.seat if g.asked_by == turn.actor else turn.actor)]


@during(TurnRecord)
def joining(table: Table, seat: int) -> Iterator[Offer]:
    turn = table.innermost(TurnRecord)
    if not turn.scene:
        return
    if guests := owed_by(turn, seat):
        label = "Answer a request to join" if seat == turn.actor else "Answer the invitation to the scene"
        choices: Choices = {"seat": guests, "accept": [True, False]}
        yield Offer(AnswerJoining, label, _answer, choices, hints=seat_hints(table, "seat", guests))
    free = outsiders(table, turn)
    if seat == turn.actor and free:
        hints = seat_hints(table, "seat", free)
        yield Offer(InviteToScene, "Invite a character into the scene", _invite, {"seat": free}, hints=hints)
    elif seat in free:
        yield Offer(AskToJoin, "Ask to join the scene", _ask)
    elif seat in turn.scene.cast:
        yield Offer(LeaveScene, "Leave the scene", _leave)


def _scene(play: Play) -> Scene:
    scene = play.table.innermost(TurnRecord).scene
    assert scene
    return scene


def _invite(play: Play, move: InviteToScene) -> None:
    _scene(play).guests.append(Guest(move.seat, play.seat))
    text = f"{play.table.name(move.seat)} is invited into the scene."
    play.announce("invited_to_scene", text, words=move.intent, guest=move.seat).channel = "talk"


def _ask(play: Play, move: AskToJoin) -> None:
    _scene(play).guests.append(Guest(play.seat, play.seat))
    play.announce("asked_to_join", f"{play.name} asks to join the scene.", words=move.intent).channel = "talk"


def _answer(play: Play, move: AnswerJoining) -> None:
    scene, name = _scene(play), play.table.name(move.seat)
    scene.guests = [guest for guest in scene.guests if guest.seat != move.seat]
    if move.accept:
        scene.cast.append(move.seat)
        gamemaster = play.table.innermost(TurnRecord).gamemaster(play.table)
        event = play.announce(
            "scene_joined", f"{name} joins the scene.", guest=move.seat, gamemaster=gamemaster
        )
        event.channel = "story"
    else:
        play.announce("joining_declined", f"{name} stays out of the scene.", guest=move.seat)


def _leave(play: Play, move: LeaveScene) -> None:
    _scene(play).cast.remove(play.seat)
    play.announce("scene_left", f"{play.name} leaves the scene.").channel = "story"
