"""JSON Schema as GraphQL types.

Names go into camel case and values do not: a card is `cups-7` and a phase `between_sessions` at both doors.
"""

import re
from collections.abc import Mapping
from typing import Any

from graphql import (
    GraphQLBoolean,
    GraphQLField,
    GraphQLFloat,
    GraphQLInputField,
    GraphQLInputObjectType,
    GraphQLInt,
    GraphQLList,
    GraphQLNamedType,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLScalarType,
    GraphQLString,
    get_nullable_type,
    value_from_ast_untyped,
)
from pydantic.alias_generators import to_camel, to_pascal
from pydantic.json_schema import JsonSchemaValue

from doors.schemas import REFERENCE

JSON = GraphQLScalarType(
    "JSON",
    description="Any JSON value. Its keys are as in REST.",
    coerce_input_value=lambda value: value,
    coerce_input_literal=value_from_ast_untyped,
)

AS_JSON = GraphQLField(
    GraphQLNonNull(JSON),
    description="The whole object, as a `body` argument takes it.",
    extensions={"key": None},
)

_SCALARS = {"string": GraphQLString, "integer": GraphQLInt, "number": GraphQLFloat, "boolean": GraphQLBoolean}


class Types:
    def __init__(self, definitions: Mapping[str, JsonSchemaValue]) -> None:
        self._definitions = definitions
        self._named: dict[str, GraphQLNamedType] = {}

    def resolve(self, schema: JsonSchemaValue) -> JsonSchemaValue:
        return self._definitions[schema["$ref"].removeprefix(REFERENCE)] if "$ref" in schema else schema

    def of(self, schema: JsonSchemaValue, *, is_input: bool, name: str = "") -> Any:
        """`name` is for a tagged union, which has none of its own."""
        if options := schema.get("anyOf"):
            values = [option for option in options if option.get("type") != "null"]
            inner = (
                self.of(values[0], is_input=is_input, name=name) if len(values) == 1 else GraphQLNonNull(JSON)
            )
            return inner if len(values) == len(options) else get_nullable_type(inner)
        target = self.resolve(schema)
        if "$ref" in schema:
            name = re.sub(r"-(Input|Output)$|[\W_]", "", schema["$ref"].removeprefix(REFERENCE))
        if is_input and "discriminator" in target:
            return GraphQLNonNull(self._one_of(name, target["discriminator"]))
        if "$ref" in schema and target.get("properties"):
            return GraphQLNonNull(self._input(name, target) if is_input else self._output(name, target))
        if target.get("type") == "array" and "items" in target:
            return GraphQLNonNull(GraphQLList(self.of(target["items"], is_input=is_input, name=name)))
        scalar = _SCALARS.get(target.get("type", ""), JSON)
        return GraphQLNonNull(scalar) if target.keys() - {"description", "default"} else scalar

    def inputs(self, schema: JsonSchemaValue, owner: str, without: str = "") -> dict[str, GraphQLInputField]:
        """An object's fields, as an input type's or as a field's arguments."""
        fields = {}
        for key, field in schema["properties"].items():
            if key != without:
                kind = self.of(field, is_input=True, name=owner + to_pascal(key))
                fields[to_camel(key)] = GraphQLInputField(
                    kind if key in schema.get("required", ()) else get_nullable_type(kind),
                    description=self._describe(field),
                    out_name=key,
                )
        return fields

    def _output(self, name: str, schema: JsonSchemaValue) -> Any:
        def fields() -> dict[str, GraphQLField]:
            declared = {
                to_camel(key): GraphQLField(
                    self.of(field, is_input=False), description=self._describe(field), extensions={"key": key}
                )
                for key, field in schema["properties"].items()
            }
            is_also_a_body = schema.get("additionalProperties") is False
            return declared | {"asJson": AS_JSON} if is_also_a_body else declared

        return self._named.setdefault(
            name, GraphQLObjectType(name, fields, description=schema.get("description"))
        )

    def _input(self, name: str, schema: JsonSchemaValue, without: str = "") -> Any:
        made = GraphQLInputObjectType(
            f"{name}Input", lambda: self.inputs(schema, name, without), description=schema.get("description")
        )
        return self._named.setdefault(made.name, made)

    def _one_of(self, name: str, discriminator: JsonSchemaValue) -> Any:
        tag = discriminator["propertyName"]
        fields = {}
        for value, reference in discriminator["mapping"].items():
            member = self.resolve({"$ref": reference})
            member_name = re.sub(r"-Input$|[\W_]", "", reference.removeprefix(REFERENCE))
            # An input type needs a field, so a member with nothing but its tag is chosen with `true`.
            kind = self._input(member_name, member, tag) if len(member["properties"]) > 1 else GraphQLBoolean
            fields[to_camel(value.replace("-", "_"))] = GraphQLInputField(
                kind, description=member.get("description"), out_name=value
            )

        def tagged(chosen: dict[str, Any]) -> dict[str, Any]:
            ((value, rest),) = chosen.items()
            if rest is False:
                return {}
            return {tag: value} | ({} if rest is True else rest)

        made = GraphQLInputObjectType(f"{name}Input", fields, out_type=tagged, is_one_of=True)
        return self._named.setdefault(made.name, made)

    def _describe(self, field: JsonSchemaValue) -> str | None:
        values = self.resolve(field).get("enum", ())
        listed = f"One of: {', '.join(map(str, values))}." if 0 < len(values) <= 30 else ""
        return f"{field.get('description', '')} {listed}".strip() or None
