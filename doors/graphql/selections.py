"""Cuts a reply down to the fields that a query asked for.

An operation returns its whole reply, already of the right types, so nothing below a root field needs the
executor's resolvers and checks. They would cost a move more than the move itself.
"""

from collections.abc import Iterator, Sequence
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

Selection = list[tuple[str, str | None, Any]]
"""For each field: its name in the reply, its key in the data, and its own selection or None.

`__typename` has no key, and its answer in place of a selection.
"""


def selection(kind: Any, nodes: Sequence[FieldNode], info: GraphQLResolveInfo[Any]) -> Selection | None:
    parent = get_named_type(kind)
    if not isinstance(parent, GraphQLObjectType):
        return None
    merged: dict[str, list[FieldNode]] = {}
    for node in nodes:
        for field in _fields(node.selection_set, info):
            merged.setdefault((field.alias or field.name).value, []).append(field)
    selected: Selection = []
    for name, fields in merged.items():
        if declared := parent.fields.get(fields[0].name.value):
            selected.append((name, declared.extensions["key"], selection(declared.type, fields, info)))
        else:
            selected.append((name, None, parent.name))
    return selected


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


def cut(value: Any, selected: Selection | None) -> Any:
    if selected is None or value is None:
        return value
    if isinstance(value, list | tuple):
        return [cut(item, selected) for item in value]
    read: Any = dict.get if isinstance(value, dict) else getattr
    return {
        name: inner if key is None else cut(read(value, key, None), inner) for name, key, inner in selected
    }
