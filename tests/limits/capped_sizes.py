"""What one request may hold, against a capped server. `make limits` runs it."""

import json
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.limits.page import accepted, row_of, trial, trials
from tests.support.clients import PASSWORD
from tests.support.journals import Diary

PATTERN = {"name": "A rumour", "kind": "descendant", "master_annex": {"name": "Gossip", "type": "skill"}}


class World:
    """A user with a campaign and a journal."""

    def __init__(self, caller):
        self.caller = caller
        self.campaign = f"/campaigns/{caller.ok('POST', '/campaigns', {'name': 'A'})['id']}"
        self.journal = Diary(caller).with_knight().path

    def post(self, path, headers=None, **body):
        return self.caller.post(path, json=body, headers=headers)

    def pattern(self, **fields):
        return self.post("/t13/patterns", **PATTERN | fields)

    def annex(self, **fields):
        return self.pattern(master_annex={"type": "skill"} | fields)

    def query(self, text):
        return self.post(f"{self.caller.site}/graphql", query=text)

    def holdings(self):
        kept = ("invitations", "pages", "events")
        paths = ["/me/quotas", "/t13/house-rules", f"{self.journal}/drafts"]
        return [self.caller.ok("GET", path) for path in (*paths, *(f"{self.campaign}/{one}" for one in kept))]


@pytest.fixture
def world(capped):
    return World(capped())


def nested(depth):
    return '{ __type(name: "Query") ' + "{ ofType " * (depth - 2) + "{ name }" + "}" * (depth - 1)


def of_tokens(count):
    return "mutation { checkPattern(body: {%s annexes: [%s]}) { __typename } }" % (  # noqa: UP031
        'name: "A" kind: "descendant" master_annex: {type: "skill"}',
        "1 " * (count - 30),
    )


def costing(cost):
    """A root field with one field inside costs 102, and a fragment around that field costs 1."""
    roots, spare = divmod(cost, 102)
    wrapped = "".join(
        f"f{n}: me {{ {'... { ' * len(range(n, spare, roots))} id" + " }" * (len(range(n, spare, roots)) + 1)
        for n in range(roots)
    )
    return f"{{ {wrapped} }}"


def words(count):
    return " ".join(f"word{n}" for n in range(count))


SIZES = {
    "A body, in REST": lambda w, n: w.caller.post("/campaigns", content=b'{"name": "A"}'.ljust(n)),
    "A line of text": lambda w, n: w.post("/campaigns", name="🂡" * n),
    "Prose": lambda w, n: w.post(f"{w.campaign}/moves", type="table_talk", text="🂡" * n),
    "An entry or a draft": lambda w, n: w.caller.put(f"{w.journal}/drafts/prologue", json={"text": "🂡" * n}),
    "A setting page": lambda w, n: w.post(f"{w.campaign}/pages", title="A", text="🂡" * n),
    "A username": lambda w, n: w.post("/users", username="u" * n, password=PASSWORD),
    "An id, a cursor": lambda w, n: w.caller.get("/campaigns", params={"after": "z" * n}),
    "An idempotency key": lambda w, n: w.post("/campaigns", {"Idempotency-Key": "k" * n}, name="A"),
    "A webhook's URL": lambda w, n: w.post("/webhooks", url="https://a.example/".ljust(n, "a"), active=False),
    "A query's text": lambda w, n: w.query("{ me { id } }".ljust(n)),
    "Its depth": lambda w, n: w.query(nested(n)),
    "Its cost": lambda w, n: w.query(costing(n)),
    "Entries in a list on": lambda w, n: w.post(
        "/characters/check", sheet={"name": "A", "skills": skills(n)}
    ),
    "Words in a search of the": lambda w, n: w.caller.get(f"{w.campaign}/search", params={"q": words(n)}),
    "An application's redirect": lambda w, n: w.post(
        "/applications", name="A", redirect_uris=[f"https://a.example/{each}" for each in range(n)]
    ),
    "A Boon": lambda w, n: w.pattern(hitches=[{"boon": n}]),
    "A Type Cost": lambda w, n: w.caller.put(
        "/t13/house-rules", json={"type_costs": [{"type": "location", "chi": n}]}
    ),
    "A Chronolith's": lambda w, n: w.pattern(edge_tier_cost=n),
    "A Pattern's other": lambda w, n: w.pattern(annexes=[{"type": "skill"}] * n),
    "Its Hitches": lambda w, n: w.pattern(hitches=[{"boon": 1}] * n),
    "Its named Edges": lambda w, n: w.pattern(edges=[{"name": "annex"}] * n),
    "An Annex's": lambda w, n: w.annex(proficiencies=[{"role": "root"}] * n),
    "A die's": lambda w, n: w.annex(die=f"{n}d{n}+{n}"),
    "A Pact's": lambda w, n: w.annex(type="pact", members=n),
    "Stored Chi": lambda w, n: w.pattern(stored_chi=n),
    "Words in a search of Patterns": lambda w, n: w.caller.get("/t13/patterns", params={"q": words(n)}),
}
RANGES = {
    "A password": lambda w, n: w.post("/users", username=f"user-{n}", password=("q7#Lx!" * n)[:n]),
    "Results on a page": lambda w, n: w.caller.get("/campaigns", params={"limit": n}),
    "People who can accept": lambda w, n: w.post(f"{w.campaign}/invitations", uses=n),
}


def skills(count):
    return [{"name": f"Skill {n}", "points": 1} for n in range(count)]


def holds(world, row, send, most):
    before = world.holdings()
    row.refuses(send(world, most + 1), most)
    assert world.holdings() == before
    accepted(send(world, most))


@trials(SIZES)
def test_size(world, row, case):
    holds(world, row, case, row.most)


@trials(RANGES)
def test_top_of_a_range(world, row, case):
    holds(world, row, case, row.figures[1])


def test_shortest_password(world):
    row, send = row_of("A password"), RANGES["A password"]
    row.refuses(send(world, row.most - 1))
    accepted(send(world, row.most))


def test_graphql_body(world):
    row, query = row_of("A body, in REST"), json.dumps({"query": "{ me { id } }"})
    accepted(world.caller.post(f"{world.caller.site}/graphql", content=query.ljust(row.most)))
    in_chunks = iter([query.ljust(row.most).encode(), b" "])
    row.refuses(world.caller.post(f"{world.caller.site}/graphql", content=in_chunks))


@trial("JSON values in a body")
def test_values(world, row):
    """No sheet holds so many, so at the edge it is refused for its shape."""
    assert world.post("/characters", skills=[1] * (row.most - 1)).json()["code"] == "malformed"
    row.refuses(world.post("/characters", skills=[1] * row.most))


@trial("Its tokens")
def test_tokens(world, row):
    """At the edge the query runs, and its field refuses the body."""
    assert world.query(of_tokens(row.most)).json()["data"] == {"checkPattern": None}
    row.refuses(world.query(of_tokens(row.most + 1)))


@trial("A request's line")
def test_head(capped, row):
    place = ("127.0.0.1", urlsplit(capped().address).port)
    head = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nLong: "
    for sent, status in (
        (head.ljust(row.most - 4, b"a") + b"\r\n\r\n", b"200"),
        (head.ljust(row.most + 1, b"a"), b"400"),
    ):
        with socket.create_connection(place) as link:
            link.sendall(sent)
            assert link.recv(100).split()[1] == status


@pytest.mark.parametrize(
    ("path", "credential", "length", "status"),
    [
        ("/api/v1/campaigns/import", "", 2**20 * 96, 401),
        ("/api/v1/t13/import", "Cookie: a=b\r\n", 2**20, 401),
        ("/api/v1/campaigns/import", "Authorization: Bearer a\r\n", 2**20 * 96 + 1, 413),
        ("/api/v1/campaigns", "Authorization: Bearer a\r\n", 2**20 + 1, 413),
        ("/graphql", "", 2**20 + 1, 413),
        ("/console/campaigns/import/", "", 2**20 * 96, 403),
    ],
)
def test_refused_before_the_body_is_sent(capped, path, credential, length, status):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{credential}Content-Length: {length}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(capped().address).port), timeout=10) as link:
        link.sendall(head.encode())
        assert int(link.recv(100).split()[1]) == status


@pytest.mark.alone(TRIONFI_RATE_LIMIT_FACTOR="1")
@trial("Open streams")
def test_streams(world, row):
    path = f"{world.campaign}/stream"
    with ExitStack() as streams:
        for _ in range(row.most):
            streams.enter_context(world.caller.listen(path))
        row.refuses(world.caller.get(path))
