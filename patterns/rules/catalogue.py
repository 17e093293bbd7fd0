"""The Facets, and the Edges and Glows. Their words are in the TOML files beside this one."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter

from patterns.rules.names import title


@dataclass(frozen=True, slots=True)
class Incarna:
    name: str
    about: str


@dataclass(frozen=True, slots=True)
class Facet:
    slug: str
    name: str
    suit: Literal["clubs", "diamonds", "hearts", "spades"]
    tao: Literal["yin", "yang"]
    character_incarna: Incarna
    descendant_incarna: Incarna
    edge: str
    """The Edge and Glow that its Nimbeds give."""


@dataclass(frozen=True, slots=True)
class EdgeAndGlow:
    slug: str
    name: str
    facet: str | None
    """Null for a Descendant Edge."""
    edge: str
    glow: str


def _rows(file: str) -> dict[str, dict[str, Any]]:
    rows = tomllib.loads(Path(__file__).with_name(file).read_text("utf-8"))
    return {slug: {"slug": slug, "name": title(slug), **row} for slug, row in rows.items()}


FACETS = TypeAdapter(dict[str, Facet]).validate_python(_rows("facets.toml"))
_FACET_OF = {facet.edge: facet.slug for facet in FACETS.values()}
EDGES = {slug: EdgeAndGlow(facet=_FACET_OF.get(slug), **row) for slug, row in _rows("edges.toml").items()}
REPEATABLE_EDGES = ("annex", "hardened", "monstrous", "rank", "wielded")
