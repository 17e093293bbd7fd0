"""The operations as a GraphQL schema: a GET is a query, a stream a subscription, and the rest mutations."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from graphql import (
    GraphQLArgument,
    GraphQLBoolean,
    GraphQLField,
    GraphQLID,
    GraphQLInt,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLResolveInfo,
    GraphQLSchema,
    GraphQLString,
    get_nullable_type,
)
from pydantic.alias_generators import to_camel, to_pascal

from doors import calls, wire
from doors.graphql.selections import cutter
from doors.graphql.types import JSON, Types
from doors.operations import Call, Operation
from doors.problems import Malformed
from doors.schemas import Schemas, Signature
from doors.streams import Stream, StreamResponse

NEXT = b"event: next\ndata: "
COMPLETE = b"event: complete\ndata:\n\n"


@dataclass(slots=True)
class Context:
    call: Call
    performed: int = 0
    stream: StreamResponse | None = None


@dataclass(slots=True)
class Complete:
    """A root field's value, ready to send."""

    value: object


def build(schemas: Schemas) -> GraphQLSchema:
    types = Types(schemas.definitions)
    roots: dict[str, dict[str, GraphQLField]] = defaultdict(dict)
    for signature in sorted(schemas.signatures, key=lambda signature: signature.operation.name):
        operation = signature.operation
        if not operation.is_download:
            root = (
                "Subscription"
                if operation.is_stream
                else "Query"
                if operation.method == "GET"
                else "Mutation"
            )
            result = types.of(signature.result, is_input=False) if signature.result else GraphQLBoolean
            nullable: Any = get_nullable_type(
                result
            )  # So that one field's refusal leaves the others' replies.
            roots[root][to_camel(operation.name)] = GraphQLField(
                nullable,
                _arguments(signature, types),
                resolve=partial(_resolve, operation),
                description=operation.description,
                extensions={"brief": operation.brief},
            )
    query, mutation, subscription = (
        GraphQLObjectType(root, roots[root]) if roots[root] else None
        for root in ("Query", "Mutation", "Subscription")
    )
    return GraphQLSchema(query, mutation, subscription)


def _arguments(signature: Signature, types: Types) -> dict[str, GraphQLArgument]:
    operation, name = signature.operation, to_pascal(signature.operation.name)
    arguments = {
        key: GraphQLArgument(
            GraphQLNonNull(GraphQLID) if field.out_name in operation.path_parameters else field.type,
            description=field.description,
            out_name=field.out_name,
        )
        for key, field in types.inputs(signature.parameters, name).items()
    }
    if signature.body is not None:
        arguments["input"] = GraphQLArgument(
            get_nullable_type(types.of(signature.body, is_input=True, name=name))
        )
        arguments["body"] = GraphQLArgument(
            JSON,
            description="In place of `input`, the body as REST takes it, such as a legal move's `example`.",
        )
    if operation.method != "GET":
        arguments["idempotencyKey"] = GraphQLArgument(GraphQLString, out_name="idempotency_key")
    if operation.versioned:
        arguments["expectedVersion"] = GraphQLArgument(GraphQLInt, out_name="expected_version")
    return arguments


def _resolve(
    operation: Operation, root: None, info: GraphQLResolveInfo[Context], /, **arguments: Any
) -> Complete:
    context: Context = info.context
    if context.performed:
        calls.count(context.call)
    context.performed += 1
    given = {name: value for name, value in arguments.items() if value is not None}
    bodies = [given.pop(name) for name in ("input", "body") if name in given]
    if len(bodies) > 1:
        raise Malformed("Give `input` or `body`, not both.")
    conditions = {name: given.pop(name) for name in ("idempotency_key", "expected_version") if name in given}
    call = replace(context.call, **conditions) if conditions else context.call
    try:
        body = wire.encode(bodies[0]) if bodies else b""
    except UnicodeEncodeError:
        raise Malformed("Text cannot hold half of a surrogate pair.") from None
    except RecursionError:
        raise Malformed("The body is nested too deeply. No call needs more than a few levels.") from None
    result = calls.perform(operation, call, given, body)
    cut = cutter(info)
    if isinstance(result, Stream):
        name = info.path.key
        context.stream = StreamResponse(
            result,
            lambda item: NEXT + wire.encode({"data": {name: cut(item)}}),
            farewell=COMPLETE,
        )
        return Complete(None)
    return Complete(True if result is None else cut(result))
