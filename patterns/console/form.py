"""A Pattern as the builder's form. A field's name is its path in the Pattern, with any number for a row."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from doors.problems import Malformed
from patterns.console.choices import Choices, titled
from patterns.rules.catalogue import FACETS
from patterns.rules.kinds import ANNEX_TYPES, KINDS, ORDINARY_TYPES, ROLES
from patterns.rules.names import title
from patterns.rules.pattern import LEDGER_FIELDS, Pattern

Values = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)

_FIELD = re.compile(
    r"name|description|creator|incarna|second_facet|form|commonality|state|age|edge_tier_cost"
    r"|owner_boons\.[a-z]+|hitches\.\d+\.(name|facet|boon)"
    r"|(master_annex|annexes\.\d+)\."
    r"(name|type|die|size|members|leader_boon|proficiencies\.\d+\.(name|facet|boon|role))"
)
_ROLE_HELP = {
    "root": "Where the ability comes from",
    "channel": "How it acts",
    "umbral": "A drawback",
    "nimbed": "A perk",
    "persona": "The face it shows",
    "core": "What drives it",
}
_EVERY_ANNEX_HAS = ("root", "channel", "persona", "core")


def read(shape: type[Model], values: Mapping[str, object]) -> Model:
    """A form's values are all text, so they are not read strictly."""
    try:
        return shape.model_validate(values)
    except ValidationError as invalid:
        raise Malformed.of(invalid) from None


@dataclass(slots=True)
class RoleRows:
    role: str
    about: str
    types: str
    """The types of Annex that show these rows."""
    shown: bool
    single: bool
    rows: list[tuple[str, Values]]


@dataclass(slots=True)
class AnnexRows:
    prefix: str
    values: Values
    types: Choices

    @property
    def roles(self) -> list[RoleRows]:
        held = self.values.get("proficiencies", {})
        has = ANNEX_TYPES[self.values["type"]].roles if self.values.get("type") in ANNEX_TYPES else ()
        offered = {slug for slug, _ in self.types}
        groups = []
        for place, role in enumerate(ROLES):
            rows = [(number, row) for number, row in held.items() if row.get("role") == role]
            shown = role in has or bool(rows)
            types = [slug for slug, each in ANNEX_TYPES.items() if role in each.roles]
            if not (shown or offered & set(types)):
                continue
            if role in _EVERY_ANNEX_HAS and not rows:
                rows = [(f"0{place}", {})]
            single = role in ("root", "channel") and len(rows) == 1
            groups.append(RoleRows(role, _ROLE_HELP[role], " ".join(types), shown, single, rows))
        return groups


class PatternForm:
    def __init__(self, start: Pattern, posted: Mapping[str, object] | None, *, named: bool = True) -> None:
        self.kind = KINDS[start.kind]
        self.values = _nested(posted) if posted is not None else _values_of(start, named)

    @property
    def master(self) -> AnnexRows:
        return AnnexRows("master_annex", self.values.get("master_annex", {}), titled(self.kind.masters))

    @property
    def annexes(self) -> list[AnnexRows]:
        return [self._annex(number, each) for number, each in self.values.get("annexes", {}).items()]

    @property
    def blank_annex(self) -> AnnexRows:
        return self._annex("__annex__", {"type": "skill"})

    def _annex(self, number: str, values: Values) -> AnnexRows:
        types = (*ORDINARY_TYPES, "personality") if self.kind.slug == "kaiju" else ORDINARY_TYPES
        return AnnexRows(f"annexes.{number}", values, titled(types))

    @property
    def hitches(self) -> list[tuple[str, Values]]:
        return list(self.values.get("hitches", {}).items())

    @property
    def owner_boons(self) -> list[tuple[str, str]]:
        return [(facet, self.values.get("owner_boons", {}).get(facet, "")) for facet in FACETS]

    def design(self, name_if_none: str = "") -> Pattern:
        """Without the ledger's fields."""
        typed = {"name": name_if_none, **self.values, "kind": self.kind.slug}
        typed["master_annex"] = _with_rows(self.master.values)
        typed["annexes"] = [_with_rows(annex.values) for annex in self.annexes]
        typed["hitches"] = [row for _, row in self.hitches]
        typed["owner_boons"] = [{"facet": facet, "boon": boon} for facet, boon in self.owner_boons if boon]
        return read(Pattern, typed)

    def place_of(self, field: str) -> tuple[str, str]:
        """The id of the part of the page that holds a field of the Pattern, and what to call the field."""
        first, *rest = field.split(".")
        what = title(field.rpartition(".")[2].replace("_", "-"))
        if first == "master_annex":
            return first, f"Master Annex, {what}"
        if first == "annexes" and rest:
            annex = self.annexes[int(rest[0])]
            return annex.prefix, f"{annex.values.get('name') or f'Annex {int(rest[0]) + 1}'}, {what}"
        if first == "hitches" and rest:
            return first, f"Hitch {int(rest[0]) + 1}, {what}"
        return (first if first in ("annexes", "hitches", "owner_boons") else "about"), what


def _with_rows(annex: Values) -> Values:
    return annex | {"proficiencies": list(annex.get("proficiencies", {}).values())}


def _nested(posted: Mapping[str, object]) -> Values:
    values: Values = {}
    for name, text in posted.items():
        if _FIELD.fullmatch(name) and str(text).strip():
            *path, last = name.split(".")
            within = values
            for step in path:
                within = within.setdefault(step, {})
            within[last] = text
    return values


def _numbered(rows: list[Values]) -> Values:
    return {str(number): row for number, row in enumerate(rows)}


def _values_of(pattern: Pattern, named: bool) -> Values:
    values = pattern.model_dump(exclude_none=True, exclude=set() if named else {"name"})
    for annex in (values["master_annex"], *values["annexes"]):
        annex["proficiencies"] = _numbered(annex["proficiencies"])
    return {field: given for field, given in values.items() if field not in LEDGER_FIELDS} | {
        "annexes": _numbered(values["annexes"]),
        "hitches": _numbered(values["hitches"]),
        "owner_boons": {each.facet: each.boon for each in pattern.owner_boons},
    }
