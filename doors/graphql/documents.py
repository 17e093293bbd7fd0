"""Parses a query, holds it to the limits and validates it, once for each text."""

from functools import lru_cache

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    GraphQLSchema,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionSetNode,
    parse,
    validate,
)

from doors.problems import Malformed

MOST_CHARACTERS = 50_000
MOST_TOKENS = 3_000
MOST_DEPTH = 20
MOST_COST = 2_000
ROOT_COST = 100
ALIAS_COST = 30
INTROSPECTION_COST = 400


@lru_cache(maxsize=256)
def document(schema: GraphQLSchema, query: str) -> DocumentNode:
    if len(query) > MOST_CHARACTERS:
        raise _too_costly(f"The query is over {MOST_CHARACTERS:,} characters. Pass long values as variables.")
    try:
        parsed = parse(query, max_tokens=MOST_TOKENS)
        _Meter(parsed).check()
        errors = validate(schema, parsed, max_errors=10)
    except GraphQLError as error:
        errors = [error]
    except RecursionError:
        raise _too_deep() from None
    if errors:
        raise Malformed(" ".join(error.message for error in errors))
    return parsed


def _too_costly(detail: str) -> Malformed:
    return Malformed(detail, code="query_too_costly")


def _too_deep() -> Malformed:
    return Malformed(f"The query nests more than {MOST_DEPTH} deep. Split it up.", code="query_too_deep")


class _Meter:
    """Counts with fragments spread out, and stops at the limit, so a query cannot make it count for long."""

    def __init__(self, parsed: DocumentNode) -> None:
        self._operations = [node for node in parsed.definitions if isinstance(node, OperationDefinitionNode)]
        self._fragments = {
            node.name.value: node for node in parsed.definitions if isinstance(node, FragmentDefinitionNode)
        }
        self._cost = 0

    def check(self) -> None:
        for operation in self._operations:
            self._cost = 0
            self._measure(operation.selection_set, 1, introspecting=False)
        for fragment in self._fragments.values():  # One that is never spread is still validated.
            self._cost = 0
            self._measure(fragment.selection_set, 2, introspecting=False)

    def _measure(self, selection_set: SelectionSetNode, depth: int, *, introspecting: bool) -> None:
        if depth > MOST_DEPTH:
            raise _too_deep()
        # Validation compares every two fields of the same name.
        names = [
            (node.alias or node.name).value
            for node in selection_set.selections
            if isinstance(node, FieldNode)
        ]
        self._charge(ALIAS_COST * (len(names) - len(set(names))))
        for node in selection_set.selections:
            self._charge(1)
            if isinstance(node, FieldNode):
                inside = introspecting or node.name.value in ("__schema", "__type")
                if depth == 1:
                    self._charge(INTROSPECTION_COST if node.name.value == "__schema" else ROOT_COST)
                elif node.alias:
                    self._charge(INTROSPECTION_COST if inside else ALIAS_COST)
                if node.selection_set:
                    self._measure(node.selection_set, depth + 1, introspecting=inside)
            elif isinstance(node, InlineFragmentNode):
                self._measure(node.selection_set, depth, introspecting=introspecting)
            elif isinstance(node, FragmentSpreadNode) and (fragment := self._fragments.get(node.name.value)):
                self._measure(fragment.selection_set, depth, introspecting=introspecting)

    def _charge(self, cost: int) -> None:
        self._cost += cost
        if self._cost > MOST_COST:
            raise _too_costly(
                f"The query costs more than {MOST_COST:,}: a field costs 1, an alias or a repeat "
                f"{ALIAS_COST} more and a root field {ROOT_COST} more. Split it up."
            )
