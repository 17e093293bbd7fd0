"""Cuts a reply down to the fields that a query asked for.

An operation returns its whole reply, already of the right types, so nothing below a root field needs the
executor's resolvers and checks. They would cost a move more than the move itself.
"""

from collections.abc import Callable, Iterator, Sequence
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
    SelectionSetNode,
    get_directive_values,
    get_named_type,
)

Cut = Callable[[Any], Any]

CUTS_REMEMBERED = 256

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
    keys: dict[str, str] = {}
    inner: dict[str, Cut] = {}
    computed: dict[str, Cut] = {}
    for name, fields in merged.items():
        declared = parent.fields.get(fields[0].name.value)
        keys[name] = (declared and declared.extensions["key"]) or "__class__"  # Any attribute holds a place.
        if declared is None:  # __typename
            computed[name] = lambda _: parent.name
        elif declared.extensions["key"] is None:  # asJson
            computed[name] = _whole
        elif cut := _cut(declared.type, fields, info):
            inner[name] = cut
    return _object_cut(keys, inner, computed)


def _object_cut(keys: dict[str, str], inner: dict[str, Cut], computed: dict[str, Cut]) -> Cut:
    """By name in the reply: each field's key, the cuts of objects, and what is made from the whole value."""
    names, nested, made = tuple(keys), tuple(inner.items()), tuple(computed.items())
    read_all = attrgetter(*keys.values(), "__class__", "__class__")  # A tuple, however few the keys.

    def cut(value: Any) -> Any:
        if value is None:
            return None
        if isinstance(value, (list, tuple)):
            return [cut(item) for item in value]
        if isinstance(value, dict):  # A reply from a receipt.
            reply = {name: value.get(key) for name, key in keys.items()}
        else:
            try:
                reply = dict(zip(names, read_all(value)))  # noqa: B905 - `read_all` gives spares
            except AttributeError:
                reply = {name: getattr(value, key, None) for name, key in keys.items()}
        for name, cut_inner in nested:
            reply[name] = cut_inner(reply[name])
        for name, make in made:
            reply[name] = make(value)
        return reply

    return cut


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
