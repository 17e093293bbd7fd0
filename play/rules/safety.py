"""The safety tools that every game has. A game's own moves extend these shapes.

They follow the TTRPG Safety Toolkit by Kienna Shaw and Lauren Bryant-Monk, as Chalice presents it.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from doors.problems import FieldError, Refusal
from doors.shapes import Line, OptionalLine, OptionalProse, Prose
from play.rules.events import Event, Fact
from play.rules.moves import Move

MOST_BOUNDARIES = 60
BOUNDARIES_FULL = f"There are {MOST_BOUNDARIES} boundaries, which is the limit. Lift one, or join two in one."

Signal = Literal["x", "n", "o", "check_in"]
Limit = Literal["line", "veil", "ask_first", "yes_please"]

SIGNALS: dict[str, str] = {
    "x": "X: change, rewind or skip this.",
    "n": "N: this is heading for an X. Steer away, or fade to black.",
    "o": "O: I am fine to go on.",
    "check_in": "O? Ask whether everyone is fine.",
}
LIMITS: dict[str, str] = {
    "line": "A line: it never appears.",
    "veil": "A veil: it happens only off stage.",
    "ask_first": "Ask first: check before bringing it in.",
    "yes_please": "Yes please: it is wanted.",
}
_SIGNALLED = {
    "x": "Someone plays the X card. Change, rewind or skip what is happening. Nobody owes a reason.",
    "n": "Someone plays the N card. Steer away from where this is heading, or fade to black.",
    "o": "Someone plays the O card, and is fine to go on.",
    "check_in": "Someone asks whether everyone is fine. Answer with an O, N or X card.",
}
_NAMED = {"line": "a line", "veil": "a veil", "ask_first": "an Ask First", "yes_please": "a Yes Please"}


class PlaySafetyCard(Move):
    """Play an X, N or O card at any moment. Nobody is told who played it, and you owe no reason."""

    type: Literal["play_safety_card"] = "play_safety_card"
    signal: Signal
    about: OptionalLine = ""
    """What it is about, if you want to say. Everyone reads it."""


class ClearSafetyCard(Move):
    """Put the X or N card away, once what it asked for is done."""

    type: Literal["clear_safety_card"] = "clear_safety_card"


class SetBoundary(Move):
    """Add a line or a veil, or say what you would like to see. Nobody is told who added it."""

    type: Literal["set_boundary"] = "set_boundary"
    kind: Limit
    topic: Line


class LiftBoundary(Move):
    """Take away a line or a veil that you no longer need. Nobody is told who lifted it."""

    type: Literal["lift_boundary"] = "lift_boundary"
    topic: Line


class Pause(Move):
    """Stop play until someone resumes it. Nobody is told who paused."""

    type: Literal["pause"] = "pause"


class Resume(Move):
    """Go on after a pause."""

    type: Literal["resume"] = "resume"


class ShareStarsAndWishes(Move):
    """Look back on the play so far: what you enjoyed, and what you hope for."""

    type: Literal["share_stars_and_wishes"] = "share_stars_and_wishes"
    star: Prose
    """Something that you enjoyed."""
    wish: OptionalProse = ""
    """Something that you would like to see."""


class Boundary(Struct):
    kind: Limit
    topic: str


class Safety(Struct, omit_defaults=True):
    """Each method changes it, and gives the event that tells of the change."""

    paused: bool = False
    card: Literal["x", "n"] | None = None
    """It stays up until it is put away, so that a player who comes back later still sees it."""
    about: str = ""
    boundaries: list[Boundary] = []

    def play_card(self, move: PlaySafetyCard) -> Event:
        if move.signal == "x" or (move.signal == "n" and self.card != "x"):
            self.card, self.about = move.signal, move.about
        return _told("safety_card_played", _SIGNALLED[move.signal], move.about, {"signal": move.signal})

    def clear_card(self) -> Event:
        text = f"The {(self.card or '').upper()} card is put away."
        self.card, self.about = None, ""
        return _told("safety_card_cleared", text)

    def set_boundary(self, move: SetBoundary, rule: str) -> Event:
        """A topic has one boundary, in any letter case. They are kept in an order that tells nothing."""
        others = [one for one in self.boundaries if one.topic.casefold() != move.topic.casefold()]
        if len(others) >= MOST_BOUNDARIES:
            errors = [FieldError("topic", BOUNDARIES_FULL)]
            raise Refusal("too_many_boundaries", BOUNDARIES_FULL, rule=rule, errors=errors)
        self.boundaries = sorted([*others, Boundary(move.kind, move.topic)], key=_strictest_first)
        return _told("boundary_set", f"Someone adds {_NAMED[move.kind]}.", move.topic, {"kind": move.kind})

    def lift_boundary(self, move: LiftBoundary) -> Event:
        """The topic must be one of `boundaries`."""
        lifted = next(one for one in self.boundaries if one.topic == move.topic)
        self.boundaries.remove(lifted)
        return _told("boundary_lifted", f"Someone lifts {_NAMED[lifted.kind]}.", move.topic)

    def pause(self, why: str = "Someone pauses play.") -> Event:
        self.paused = True
        return _told("paused", why)

    def resume(self) -> Event:
        self.paused = False
        return _told("resumed", "Play goes on.")


def stars_and_wishes(move: ShareStarsAndWishes, seat: int, name: str) -> list[Event]:
    events = [_told("star_shared", f"A star from {name}.", move.star, seat=seat)]
    if move.wish:
        events.append(_told("wish_shared", f"A wish from {name}.", move.wish, seat=seat))
    return events


def _strictest_first(boundary: Boundary) -> tuple[int, str]:
    return list(LIMITS).index(boundary.kind), boundary.topic.casefold()


def _told(
    type: str, text: str, words: str = "", facts: Mapping[str, Fact] | None = None, seat: int | None = None
) -> Event:
    return Event(type=type, channel="talk", seat=seat, text=text, secret=None, words=words, facts=facts or {})
