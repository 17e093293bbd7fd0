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
            inner[place] = cut
    return _Selection(_reply_type(tuple(merged)), keys, inner, computed).cut


@lru_cache(maxsize=1024)
def _reply_type(names: tuple[str, ...]) -> Callable[..., object]:
    """A struct is several times quicker than a dict to fill and to encode."""
    renamed = {f"field_{place}": name for place, name in enumerate(names)}
    return defstruct("Reply", list(renamed), rename=renamed, gc=False)


class _Selection:
    """By place in the reply: each field's key, the cuts of objects, and what is made from the whole value."""

    def __init__(
        self,
        reply: Callable[..., object],
        keys: Sequence[str],
        inner: dict[int, Cut],
        computed: dict[int, Cut],
    ) -> None:
        self._reply, self._keys = reply, keys
        self._inner, self._nested, self._computed = inner, tuple(inner.items()), tuple(computed.items())
        self._places = {key: [place for place, other in enumerate(keys) if other == key] for key in keys}
        self._read_all = attrgetter(*keys) if len(keys) > 1 else self._read_each
        self._constant = lru_cache(CONSTANTS_REMEMBERED)(lambda value: Raw(wire.encode(self.cut(value))))

    def cut(self, value: Any) -> Any:
        if value is None:
            return None
        if isinstance(value, (list, tuple)):
            return [self._constant(item) if type(item) is wire.Constant else self.cut(item) for item in value]
        fields = self._vary(value) if type(value) is wire.Variant else self._read(value)
        for place, make in self._computed:
            fields[place] = make(value)
        return self._reply(*fields)

    def _read(self, value: Any) -> list[Any]:
        if isinstance(value, dict):  # A reply from a receipt.
            fields = list(map(value.get, self._keys))
        else:
            try:
                fields = list(self._read_all(value))
            except AttributeError:  # An event with no view.
                fields = self._read_each(value)
        for place, cut in self._nested:
            fields[place] = cut(fields[place])
        return fields

    def _read_each(self, value: Any) -> list[Any]:
        return [getattr(value, key, None) for key in self._keys]

    def _vary(self, value: wire.Variant) -> list[Any]:
        made = value.common.made
        if self not in made:
            common = self._read(value.common.value)
            made[self] = [Raw(wire.encode(one)) if type(one) is list and one else one for one in common]
        fields: list[Any] = made[self].copy()
        for key, own in value.own.items():
            for place in self._places.get(key, ()):
                fields[place] = self._inner.get(place, _whole)(own)
        return fields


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
