import pytest
from graphql import get_introspection_query, validate_schema

from config.api import graphql_schema
from tests.limits.capped_sizes import nested


def code(reply):
    return reply["errors"][0]["extensions"]["code"]


def test_the_schema_is_valid_and_can_be_read_without_a_token(caller):
    assert validate_schema(graphql_schema()) == []
    del caller.headers["Authorization"]
    assert caller.graphql(get_introspection_query())["data"]["__schema"]["queryType"]["name"] == "Query"


def roots(count):
    return "{" + " ".join(f"f{n}: me {{ id }}" for n in range(count)) + "}"


def doubling(times):
    fragments = (f"fragment f{n} on Account {{ ...f{n + 1} ...f{n + 1} }}" for n in range(times))
    return f"{{ me {{ ...f0 }} }} {' '.join(fragments)} fragment f{times} on Account {{ id }}"


@pytest.mark.parametrize(
    ("within", "past", "expected"),
    [
        (nested(20), nested(90), "query_too_deep"),
        (roots(19), roots(20), "query_too_costly"),
        (doubling(3), doubling(100), "query_too_costly"),
        ("{ me {" + " id" * 20 + "} }", "{ me {" + " id" * 1800 + "} }", "query_too_costly"),
        (
            "{ me { id } }",
            "{ me { id } } fragment idle on Account {" + " id" * 1800 + "}",
            "query_too_costly",
        ),
    ],
    ids=["far too deep", "roots", "fragments", "repeats", "unused repeats"],
)
def test_a_limit_holds_at_its_edge(caller, within, past, expected):
    assert "errors" not in caller.graphql(within)
    assert code(caller.graphql(past)) == expected


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff",
        b'{"query": 1}',
        b'{"query": "{"}',
        b'{"query": "{ nothing }"}',
        b'{"query": "{ me { id } }", "variables": []}',
        b'{"query": "{ me { id } }", "operationName": "other"}',
        b'{"query": "query a { me { id } } query b { me { id } }"}',
        b'{"query": "type A { b: Int }"}',
        b'{"query": "{ me { ...a } } fragment a on Account { ...a }"}',
        b'{"query": "{ tokens(after: \\"\\\\u0000\\") { cursor } }"}',
        b'{"query": "{ tokens(limit: 99999999999) { cursor } }"}',
        b'{"query": "\\ud800"}',
        b'{"query": "query($n: Int) { tokens(limit: $n) { cursor } }", "variables": {"n": 1e999}}',
        b'{"query": "query($n: Boolean = true) { me { id @skip(if: $n) } }", "variables": {"n": null}}',
        b'{"query": "mutation { signUp(body: {username: 1e999}) { id } }"}',
        b'{"query": "mutation { signUp(body: ' + b"9" * 5000 + b') { id } }"}',
        b'{"query": "mutation($a: JSON) { signUp(body: {username: $a}) { id } }"}',
        b'{"query": "mutation($a: JSON) { signUp(body: $a) { id } }", "variables": {"a": %b%b}}'
        % (b"[" * 900, b"]" * 900),
        b'{"query": "{ me { id } }", "variables": ' + b'{"a":' * 100_000,
    ],
    ids=lambda body: repr(body[:60]),
)
def test_a_malformed_request_is_refused_with_a_code(caller, body):
    assert code(caller.post(f"{caller.site}/graphql", content=body).json()) in ("malformed", "query_too_deep")


def test_a_link_cannot_make_a_mutation(caller):
    mutation = f'mutation {{ revokeToken(token: "{caller.token["id"]}") }}'
    assert caller.get(f"{caller.site}/graphql", params={"query": mutation}).status_code == 405
    assert caller.ok("GET", "/me")


def test_fragments_aliases_and_directives_shape_the_reply(caller):
    query = """query($no: Boolean!) { me { __typename ...named ... { key: id } id @include(if: $no) } }
               fragment named on Account { username }"""
    expected = {"__typename": "Account", "username": caller.username, "key": caller.id}
    assert caller.graphql(query, no=False) == {"data": {"me": expected}}
