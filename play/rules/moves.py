"""Moves, and the offers that let a client play without knowing a rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import SerializeAsAny, WithJsonSchema

from doors.shapes import Shape

Group = Literal["play", "table"]
Choice = str | int | bool


class Move(Shape):
    """A subclass narrows `type` to one literal, with that default. Its docstring is its reference."""

    type: str


_ANY_MOVE = {"type": "object", "required": ["type"], "description": "A body that is accepted as it stands."}


@dataclass(slots=True, kw_only=True)
class LegalMove:
    """A move that the viewer may make now."""

    type: str
    group: Group
    label: str
    choices: Mapping[str, Sequence[Choice]]
    """The values allowed now for each field that picks from a set. A list field picks several."""
    example: Annotated[SerializeAsAny[Move], WithJsonSchema(_ANY_MOVE)]
    leave_out: Sequence[str] = ()
    """The optional fields that take no value now."""
    hints: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By field and then by choice, what to show beside it: its name, its price, what a card would count."""
