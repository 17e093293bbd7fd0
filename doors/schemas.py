"""The JSON Schema of every operation. OpenAPI and the GraphQL schema are both read from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from types import NoneType
from typing import Any, get_args

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue

from doors.details import ProblemDetails
from doors.operations import Operation

REFERENCE = "#/components/schemas/"

_FOR_DATACLASSES = ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)


class _Generator(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        return super().normalize_name(re.sub(r"^(\w+)\[(\w+)\]$", r"\2\1", name))

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        """A tag's default is for Python's callers: in a body, the tag is required."""
        described = super().model_schema(schema)
        if "const" in described.get("properties", {}).get("type", {}):
            described["properties"]["type"].pop("default", None)
            described["required"] = list(dict.fromkeys(["type", *described.get("required", ())]))
        return described


@dataclass(frozen=True)
class Signature:
    operation: Operation
    parameters: JsonSchemaValue
    body: JsonSchemaValue | None
    result: JsonSchemaValue | None
    """For a stream, one item."""


@dataclass(frozen=True)
class Schemas:
    signatures: list[Signature]
    problem: JsonSchemaValue
    definitions: dict[str, JsonSchemaValue]


def _list_of(shape: Any) -> TypeAdapter[Any]:
    """A dataclass takes no config of its own here, but inherits that of a list around it."""
    return TypeAdapter(list[shape], config=_FOR_DATACLASSES)


def describe(operations: Sequence[Operation]) -> Schemas:
    wanted: list[tuple[str, JsonSchemaMode, Any]] = [("", "serialization", ProblemDetails)]
    for operation in operations:
        wanted.append((f"{operation.name}?", "validation", operation.parameters))
        if operation.body is not None:
            wanted.append((operation.name, "validation", operation.body))
        if operation.result is not NoneType and not operation.is_download:
            result = get_args(operation.result)[0] if operation.is_stream else operation.result
            wanted.append((operation.name, "serialization", result))
    lists, shared = TypeAdapter.json_schemas(
        [(key, mode, _list_of(shape)) for key, mode, shape in wanted],
        ref_template=REFERENCE + "{model}",
        schema_generator=_Generator,
    )
    found = {key: schema["items"] for key, schema in lists.items()}
    definitions = shared["$defs"]
    signatures = [
        Signature(
            operation,
            definitions.pop(found[f"{operation.name}?", "validation"]["$ref"].removeprefix(REFERENCE)),
            found.get((operation.name, "validation")),
            found.get((operation.name, "serialization")),
        )
        for operation in operations
    ]
    return Schemas(signatures, found["", "serialization"], definitions)
