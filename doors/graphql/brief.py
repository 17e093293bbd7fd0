"""The queries that are known to ask for one brief operation, and so may run in a fiber.

A query is new the first time, and goes to a thread: parsing and validating it is not brief.
"""

from contextlib import suppress

import msgspec
from graphql import DocumentNode, FieldNode, GraphQLSchema, OperationDefinitionNode

from doors.graphql.documents import document

MOST_QUERIES = 256

_known: dict[str, DocumentNode] = {}


class _Asked(msgspec.Struct):
    query: str


_read = msgspec.json.Decoder(_Asked).decode


def is_brief(method: str, body: bytes) -> bool:
    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return method == "POST" and _read(body).query in _known
    return False


def parse(schema: GraphQLSchema, query: str) -> DocumentNode:
    if known := _known.get(query):
        return known
    parsed = document(schema, query)
    operations = [node for node in parsed.definitions if isinstance(node, OperationDefinitionNode)]
    if all(_has_one_brief_field(schema, operation) for operation in operations):
        if len(_known) >= MOST_QUERIES:
            _known.clear()
        _known[query] = parsed
    return parsed


def _has_one_brief_field(schema: GraphQLSchema, operation: OperationDefinitionNode) -> bool:
    root = schema.get_root_type(operation.operation)
    match operation.selection_set.selections:
        case [FieldNode(name=name)] if root and name.value in root.fields:
            return bool(root.fields[name.value].extensions["brief"])
    return False
