"""What a move adds to the log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tarot.cards import Card

Channel = Literal["story", "play", "talk"]
"""`story` is the fiction, `play` is cards and numbers, and `talk` is said out of character."""

Fact = str | int | bool | None | Sequence[str] | Sequence[int]


@dataclass(frozen=True, slots=True)
class Secret:
    """What one seat reads in place of an event's public text and cards."""

    seat: int
    text: str
    cards: Sequence[Card]


@dataclass(slots=True, kw_only=True)
class Event:
    """Every reader gets every event, so ids have no gaps. All but `secret` is public."""

    type: str
    channel: Channel
    seat: int | None
    """Whose doing it was; None for the server's."""
    text: str
    """The server's account, with its arithmetic."""
    secret: Secret | None
    """It has no default, so that every event says who may know what."""
    words: str = ""
    """What the player wrote."""
    cards: Sequence[Card] = ()
    facts: Mapping[str, Fact] = field(default_factory=dict)
