"""Every move and frame of the engine, found by importing its modules. Adding one edits no list."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages
from typing import TYPE_CHECKING, Annotated, TypeVar, Union

from pydantic import Field
from typing_extensions import TypeAliasType

import games.rules
from games.rules.offers import GameMove
from games.rules.state import Frame

Base = TypeVar("Base")

_BUILT_ON_THIS = ("archived", "catalogue", "engine", "invariants", "snapshot", "stand_ins")

for module in walk_packages(games.rules.__path__, "games.rules."):
    if module.name.removeprefix("games.rules.") not in _BUILT_ON_THIS:
        import_module(module.name)


def _descendants(base: type[Base]) -> Iterator[type[Base]]:
    for child in base.__subclasses__():
        yield child
        yield from _descendants(child)


FRAMES = tuple(dict.fromkeys(_descendants(Frame)))
_TYPED = (move for move in _descendants(GameMove) if not move.model_fields["type"].is_required())
MOVES: dict[str, type[GameMove]] = dict(sorted((move.model_fields["type"].default, move) for move in _TYPED))

if TYPE_CHECKING:
    TableMove = GameMove
else:
    TableMove = TypeAliasType("TableMove", Annotated[Union[*MOVES.values()], Field(discriminator="type")])
