"""Reading the schema costs as much as hundreds of calls, so replies are kept, and new ones rationed."""

from dataclasses import dataclass
from functools import lru_cache

import msgspec
from graphql import FieldNode, GraphQLSchema, Visitor, execute_sync, get_operation_ast, visit

from doors import wire
from doors.graphql.documents import document
from doors.operations import Call
from doors.rates import Rate

READINGS = Rate("new introspection queries", 20, seconds=60)
REPLIES_KEPT = 16

_FIELDS = ("__schema", "__type")


def answer(schema: GraphQLSchema, query: str, name: str | None, call: Call) -> msgspec.Raw | None:
    """The reply to a valid query that reads the schema alone. Any other is left to be run."""
    if "__" not in query or not _is_costly(schema, query):
        return None
    kept = _kept(schema, query, name) if _is_constant(schema, query, name) else None
    if kept is None or kept.reply is None:
        READINGS.spend(call.credential.user.pk if call.credential else call.address)
    if kept is None:
        return None
    if kept.reply is None:
        result = execute_sync(schema, document(schema, query), operation_name=name)
        kept.reply = msgspec.Raw(wire.encode(result.formatted))
    return kept.reply


@dataclass(slots=True)
class _Kept:
    reply: msgspec.Raw | None = None


@lru_cache(maxsize=REPLIES_KEPT)
def _kept(schema: GraphQLSchema, query: str, name: str | None) -> _Kept:
    return _Kept()


def _is_constant(schema: GraphQLSchema, query: str, name: str | None) -> bool:
    operation = get_operation_ast(document(schema, query), name)
    if operation is None or operation.variable_definitions:
        return False
    roots = operation.selection_set.selections
    return all(isinstance(root, FieldNode) and root.name.value in _FIELDS for root in roots)


class _Names(Visitor):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def enter_field(self, node: FieldNode, *_: object) -> None:
        if node.name.value in _FIELDS:
            self.found.append(node.name.value)


@lru_cache(maxsize=256)
def _is_costly(schema: GraphQLSchema, query: str) -> bool:
    """One `__type` alone is not."""
    visit(document(schema, query), names := _Names())
    return names.found not in ([], ["__type"])
