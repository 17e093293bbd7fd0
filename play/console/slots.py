"""A shape's fields, as its JSON Schema describes them, and how a posted form fills them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from django.http import QueryDict
from pydantic import BaseModel

from play.rules.moves import Choice
from tarot.cards import Card

Schema = Mapping[str, Any]
Kind = Literal["value", "list", "group", "either"]

ABSENT: Any = object()
_SMALL_COUNT = re.compile(r"[0-9]{1,2}")
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")


@dataclass(frozen=True, slots=True)
class Slot:
    """A `list` has one part, its item. A `group` has its fields, and an `either` a group for each variant."""

    name: str
    kind: Kind
    help: str = ""
    required: bool = True
    nullable: bool = False
    default: Any = None
    types: frozenset[str] = frozenset()
    enum: tuple[Choice, ...] = ()
    is_card: bool = False
    least: int | None = None
    most: int | None = None
    """Of a number's value, a text's length or a list's."""
    parts: tuple["Slot", ...] = ()

    @property
    def repeats(self) -> bool:
        """A list that may be longer than the set that it picks from is asked for as a count of each."""
        return self.kind == "list" and 0 < len(self.parts[0].enum) < (self.most or 0)


@cache
def slots_of(shape: type[BaseModel]) -> Slot:
    schema = shape.model_json_schema()
    return _slot("", schema, schema.get("$defs", {}), required=True)


def _variants(schema: Schema, known: Schema) -> list[Schema]:
    if "$ref" in schema:
        return _variants(known[schema["$ref"].rpartition("/")[2]], known)
    if several := schema.get("anyOf") or schema.get("oneOf"):
        return [variant for one in several for variant in _variants(one, known)]
    return [schema]


def _slot(name: str, schema: Schema, known: Schema, *, required: bool) -> Slot:
    variants = _variants(schema, known)
    real = [variant for variant in variants if variant.get("type") != "null"]
    first = real[0]
    slot = Slot(
        name, "value", schema.get("description", ""), required, real != variants, schema.get("default")
    )
    if first.get("type") == "array":
        item = _slot(name, first.get("items") or first["prefixItems"][0], known, required=True)
        return replace(
            slot, kind="list", parts=(item,), least=first.get("minItems"), most=first.get("maxItems")
        )
    if first.get("type") == "object" and len(real) > 1:
        groups = (_slot(variant["title"], variant, known, required=True) for variant in real)
        return replace(slot, kind="either", parts=tuple(groups))
    if first.get("type") == "object":
        fields = (
            _slot(key, field, known, required=key in first.get("required", ()))
            for key, field in _properties(first, known).items()
        )
        return replace(slot, kind="group", parts=tuple(fields))
    return replace(
        slot,
        types=frozenset(variant.get("type", "string") for variant in real),
        enum=tuple(value for variant in real for value in _values(variant)),
        is_card=any(variant.get("title") == Card.__name__ and "enum" in variant for variant in real),
        least=first.get("minimum", first.get("minLength")),
        most=first.get("maximum", first.get("maxLength")),
    )


def _values(schema: Schema) -> list[Choice]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


def _properties(schema: Schema, known: Schema) -> Schema:
    """A mapping keyed by a fixed set of names is a group with a field for each."""
    if "propertyNames" not in schema:
        return dict(schema.get("properties", {}))
    keys = [key for variant in _variants(schema["propertyNames"], known) for key in _values(variant)]
    return dict.fromkeys(map(str, keys), schema["additionalProperties"])


def join(path: str, name: str | int) -> str:
    return f"{path}.{name}" if path else str(name)


def read(slot: Slot, path: str, posted: QueryDict) -> Any:
    """What was posted, as JSON data. What cannot be converted stays text, for the shape to refuse."""
    if slot.kind == "value":
        return _value(slot, posted[path]) if path in posted else ABSENT
    if path and f"{path}:on" not in posted:
        return None if slot.nullable and slot.required else ABSENT
    if slot.repeats and path not in posted:
        counts = ((value, posted.get(f"{path}:{value}", "")) for value in slot.parts[0].enum)
        return [value for value, count in counts if _SMALL_COUNT.fullmatch(count) for _ in range(int(count))]
    if slot.kind == "list":
        return _items(slot.parts[0], path, posted)
    if slot.kind == "either":
        chosen = [part for part in slot.parts if part.name == posted[f"{path}:on"]]
        return read(chosen[0], join(path, chosen[0].name), posted) if chosen else ABSENT
    fields = {part.name: read(part, join(path, part.name), posted) for part in slot.parts}
    return {name: value for name, value in fields.items() if value is not ABSENT}


def _items(item: Slot, path: str, posted: QueryDict) -> list[Any]:
    values = [_value(item, text) for text in posted.getlist(path)]
    values += [read(item, join(path, row), posted) for row in dict.fromkeys(posted.getlist(f"{path}:row"))]
    return [value for value in values if value is not ABSENT and value != ""]


def _value(slot: Slot, text: Any) -> Any:
    if "integer" in slot.types and _WHOLE_NUMBER.fullmatch(text.strip()):
        return int(text)
    if "boolean" in slot.types and text in ("true", "false"):
        return text == "true"
    if text:
        return text
    if slot.nullable:
        return None
    return "" if "string" in slot.types and not slot.enum and not slot.least else ABSENT
