"""Cuts a reply down to the fields that a query asked for.

An operation returns its whole reply, already of the right types, so nothing below a root field needs the
executor's resolvers and checks. They would cost a move more than the move itself.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from graphql import (
    FieldNode,
    FragmentSpreadNode,
    GraphQLIncludeDirective,
    GraphQLObjectType,
    GraphQLResolveInfo,
    GraphQLSkipDirective,
    InlineFragmentNode,
    OperationType,
    SelectionSetNode,
    get_directive_values,
    get_named_type,
)
from msgspec import Raw, defstruct

from doors import wire

Cut = Callable[[Any], Any]

CUTS_REMEMBERED = 256
CONSTANTS_REMEMBERED = 200

_cuts: dict[tuple[int, str | int], tuple[object, Cut]] = {}


def cutter(info: GraphQLResolveInfo[Any]) -> Cut:
    """Made once for a root field of a parsed query, unless a directive may make it depend on variables."""
    key = id(info.operation), info.path.key
    if known := _cuts.get(key):
        return known[1]
    cut = _cut(info.return_type, info.field_nodes, info) or _whole
    if info.operation.loc and "@" not in info.operation.loc.source.body:
        if len(_cuts) >= CUTS_REMEMBERED:
            _cuts.clear()
        _cuts[key] = info.operation, cut  # Holding the operation keeps its id from being used again.
    return cut


def _whole(value: Any) -> Any:
    return value


def _cut(kind: Any, nodes: Sequence[FieldNode], info: GraphQLResolveInfo[Any]) -> Cut | None:
    parent = get_named_type(kind)
    if not isinstance(parent, GraphQLObjectType):
        return None
    merged: dict[str, list[FieldNode]] = {}
    for node in nodes:
        for field in _fields(node.selection_set, info):
            merged.setdefault((field.alias or field.name).value, []).append(field)
    keys: list[str] = []
    inner: dict[int, Cut] = {}
    computed: dict[int, Cut] = {}
    for place, fields in enumerate(merged.values()):
        declared = parent.fields.get(fields[0].name.value)
        keys.append((declared and declared.extensions["key"]) or "__class__")  # Any attribute holds a place.
        if declared is None:  # __typename
            computed[place] = lambda _: parent.name
        elif declared.extensions["key"] is None:  # asJson
            computed[place] = _whole
        elif cut := _cut(declared.type, fields, info):
            is_streamed = info.operation.operation == OperationType.SUBSCRIPTION
            inner[place] = _remembering(cut) if is_streamed else cut
    return _object_cut(_reply_type(tuple(merged)), keys, inner, computed)


@lru_cache(maxsize=1024)
def _reply_type(names: tuple[str, ...]) -> Callable[..., object]:
    """A struct is several times quicker than a dict to fill and to encode."""
    renamed = {f"field_{place}": name for place, name in enumerate(names)}
    return defstruct("Reply", list(renamed), rename=renamed, gc=False)


def _object_cut(
    reply: Callable[..., object], keys: Sequence[str], inner: dict[int, Cut], computed: dict[int, Cut]
) -> Cut:
    """By place in the reply: each field's key, the cuts of objects, and what is made from the whole value."""
    nested, made = tuple(inner.items()), tuple(computed.items())
    read_all = attrgetter(*keys) if len(keys) > 1 else lambda value: [getattr(value, key) for key in keys]

    def cut(value: Any) -> Any:
        if value is None:
            return None
        if isinstance(value, (list, tuple)):
            return [cut_constant(item) if type(item) is wire.Constant else cut(item) for item in value]
        if isinstance(value, dict):  # A reply from a receipt.
            fields = list(map(value.get, keys))
        else:
            try:
                fields = list(read_all(value))
            except AttributeError:  # An event with no view.
                fields = [getattr(value, key, None) for key in keys]
        for place, cut_inner in nested:
            fields[place] = cut_inner(fields[place])
        for place, make in made:
            fields[place] = make(value)
        return reply(*fields)

    cut_constant = lru_cache(CONSTANTS_REMEMBERED)(lambda constant: Raw(wire.encode(cut(constant))))
    return cut


def _remembering(cut: Cut) -> Cut:
    """A move goes to its table's streams one after another, with the very same objects for what is public."""
    last: Any = None
    reply: Any = None

    def cut_once(value: Any) -> Any:
        nonlocal last, reply
        if value is not last:
            last, reply = value, cut(value)
        return reply

    return cut_once


def _fields(selection_set: SelectionSetNode | None, info: GraphQLResolveInfo[Any]) -> Iterator[FieldNode]:
    """The schema has no interfaces or unions, so every fragment of a valid query applies."""
    for node in selection_set.selections if selection_set else ():
        if node.directives and not _is_included(node, info):
            continue
        if isinstance(node, FieldNode):
            yield node
        elif isinstance(node, InlineFragmentNode):
            yield from _fields(node.selection_set, info)
        elif isinstance(node, FragmentSpreadNode):
            yield from _fields(info.fragments[node.name.value].selection_set, info)


def _is_included(node: Any, info: GraphQLResolveInfo[Any]) -> bool:
    skip = get_directive_values(GraphQLSkipDirective, node, info.variable_values)
    include = get_directive_values(GraphQLIncludeDirective, node, info.variable_values)
    return not (skip and skip["if"]) and (include is None or include["if"])
