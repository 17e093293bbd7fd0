"""The check for breaking changes, tried on changes to the real schemas."""

import json

import pytest

from config.api import openapi_document
from tests.published.breaking import in_graphql, in_openapi

GONE = object()
SCHEMAS = "components schemas"


def changes(place, value):
    before = json.dumps(openapi_document())
    *path, last = place.split()
    node = after = json.loads(before)
    for key in path:
        node = node[key]
    if value is GONE:
        del node[last]
    else:
        node[last] = value(node[last]) if callable(value) else value
    return in_openapi(before, json.dumps(after))


@pytest.mark.parametrize(
    ("place", "value", "report"),
    [
        ("paths /api/v1/inbox", GONE, "GET /api/v1/inbox was removed"),
        ("paths /api/v1/users post responses 201", GONE, "no longer answers 201"),
        ("paths /api/v1/users post security", [{"token": ["manage"]}], "needs other credentials"),
        ("paths /api/v1/inbox get parameters", lambda them: them[1:], "query:after was removed"),
        (f"{SCHEMAS} Waiting properties prompt", GONE, "prompt was removed"),
        (f"{SCHEMAS} Waiting properties version", {"type": "string"}, "version may now be string"),
        (
            f"{SCHEMAS} Waiting properties title",
            lambda was: {"anyOf": [was, {"type": "null"}]},
            "may now be null",
        ),
        (f"{SCHEMAS} ProblemDetails required", [], "code may now be left out"),
        (f"{SCHEMAS} NewUser required", lambda names: [*names, "email"], "email is now required"),
        (f"{SCHEMAS} NewUser properties username maxLength", 20, "tighter maxLength"),
        (f"{SCHEMAS} WebhookSettings properties format enum", ["standard"], "takes fewer values"),
        (f"{SCHEMAS} WebhookSettings properties my_cards default", True, "another default"),
        (f"{SCHEMAS} TableMove oneOf", lambda moves: moves[1:], "no longer takes"),
    ],
)
def test_what_breaks_a_client_is_reported(place, value, report):
    assert report in "\n".join(changes(place, value))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths /api/v1/new", {}),
        (f"{SCHEMAS} Waiting properties colour", {"type": "string"}),
        (f"{SCHEMAS} NewUser properties colour", {"type": "string"}),
        (f"{SCHEMAS} NewUser properties username maxLength", 80),
        (f"{SCHEMAS} WebhookSettings properties format enum", lambda values: [*values, "slack"]),
    ],
)
def test_what_only_adds_is_not(place, value):
    assert changes(place, value) == []


def test_graphql_is_held_to_the_same():
    before = "type Query { a: Int b: Int }"
    assert in_graphql(before, "type Query { a: Int b: Int c: Int }") == []
    assert len(in_graphql(before, "type Query { a(x: Int!): Int }")) == 2
