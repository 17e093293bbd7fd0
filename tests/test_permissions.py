"""Every operation against every role, through REST and GraphQL. An operation with no row fails the suite.

A path's parameters come from THINGS, and belong to the host. A body is a value, or a function of the world
and the caller. Each cell starts from the same state.
"""

import json
from dataclasses import dataclass, field

import pytest
from django.db import transaction
from graphql import get_named_type, is_leaf_type
from pydantic.alias_generators import to_camel

from accounts.models import User
from config.api import graphql_schema
from doors.operations import OPERATIONS
from games.archive.writing import archive
from patterns.samples import SWORD
from play.exports.models import Export
from tests.support.clients import PASSWORD, Caller
from tests.support.journals import Diary
from tests.support.oauth import App
from tests.support.tables import gather

OK = "ok"
ROLES = ("nobody", "stranger", "spectator", "player", "host")

ANYONE = (OK, OK, OK, OK, OK)
USERS = (401, OK, OK, OK, OK)
MEMBERS = (401, 404, OK, OK, OK)
PLAYERS = (401, 404, 403, OK, OK)
HOST = (401, 404, 403, 403, OK)
OWNER = (401, 404, 404, 404, OK)

APPLICATION = {"name": "Pocket table", "redirect_uris": ["org.example.app:/done"]}
WEBHOOK = {"url": "https://receiver.example/hook"}


@dataclass
class Row:
    route: str
    outcomes: tuple
    body: object = None
    query: dict = field(default_factory=dict)
    things: dict = field(default_factory=dict)
    """For a parameter, the entry of THINGS to use in place of the one with its name."""


# fmt: off
# ruff: noqa: E501 - a row is one line
TABLE = [
    Row("POST /users", ANYONE, {"username": "newcomer", "password": PASSWORD}),
    Row("POST /tokens", ANYONE, lambda world, _: {"username": world.host.username, "password": PASSWORD}),
    Row("GET /me", USERS),
    Row("GET /tokens", USERS),
    Row("DELETE /tokens/{token}", OWNER),
    Row("GET /inbox", USERS),
    Row("GET /stream", USERS),
    Row("GET /me/quotas", USERS),
    Row("GET /me/account", USERS),
    Row("GET /me/data", USERS),
    Row("PUT /me/email", USERS, {"email": None, "password": PASSWORD}),
    Row("PUT /me/reminders", USERS, {"after_hours": None}),
    Row("PUT /me/password", USERS, {"password": PASSWORD, "new_password": PASSWORD}),
    Row("POST /me/deletion", (401, 403, 403, 403, 403), {"password": "not the password"}),
    Row("POST /email-confirmations", (400,) * 5, {"code": "wrong"}),
    Row("POST /password-resets", (409,) * 5, {"email": "ada@example.org"}),
    Row("POST /password-resets/confirm", (400,) * 5, {"code": "wrong", "new_password": PASSWORD}),
    Row("POST /sandbox", USERS, {"stand_ins": 2}),

    Row("POST /applications", USERS, APPLICATION),
    Row("GET /applications", USERS),
    Row("PUT /applications/{application}", OWNER, APPLICATION),
    Row("POST /applications/{application}/secret", OWNER),
    Row("DELETE /applications/{application}", OWNER),
    Row("GET /authorizations", USERS),
    Row("DELETE /authorizations/{application}", OWNER, things={"application": "authorized"}),

    Row("POST /webhooks", USERS, WEBHOOK),
    Row("POST /webhooks", MEMBERS, lambda world, _: WEBHOOK | {"campaign": world.group.id}),
    Row("GET /webhooks", USERS),
    Row("GET /webhooks/{webhook}", OWNER),
    Row("PUT /webhooks/{webhook}", OWNER, WEBHOOK),
    Row("DELETE /webhooks/{webhook}", OWNER),
    Row("POST /webhooks/{webhook}/secret", OWNER),
    Row("POST /webhooks/{webhook}/ping", OWNER),
    Row("GET /webhooks/{webhook}/deliveries", OWNER),
    Row("GET /webhooks/{webhook}/deliveries/{delivery}/message", OWNER),
    Row("POST /webhooks/{webhook}/deliveries/{delivery}/replay", OWNER),

    Row("GET /rules", ANYONE),
    Row("GET /rules/{book}", ANYONE),
    Row("GET /rules/{book}/{section}", ANYONE),
    Row("GET /rulesets", ANYONE),
    Row("GET /rulesets/{ruleset}", ANYONE),
    Row("GET /cards", ANYONE),

    Row("POST /characters", USERS, lambda world, _: world.sheet),
    Row("POST /characters/check", USERS, lambda world, _: {"sheet": world.sheet}),
    Row("GET /characters", USERS),
    Row("GET /characters/{character}", OWNER),
    Row("GET /characters/{character}", MEMBERS, things={"character": "seated"}),
    Row("GET /characters/{character}/history", OWNER),
    Row("GET /characters/{character}/history", MEMBERS, things={"character": "seated"}),
    Row("PUT /characters/{character}", OWNER, lambda world, _: world.sheet),
    Row("PUT /characters/{character}", (401, 404, 403, 403, 422), lambda world, _: world.sheet, things={"character": "seated"}),
    Row("DELETE /characters/{character}", OWNER),
    Row("DELETE /characters/{character}", (401, 404, 403, 403, 422), things={"character": "seated"}),

    Row("POST /campaigns", USERS, {"name": "Another"}),
    Row("GET /campaigns", USERS),
    Row("GET /campaigns/{campaign}", MEMBERS),
    Row("POST /campaigns/{campaign}/stand-ins", HOST),
    Row("POST /campaigns/{campaign}/invitations", HOST, {}),
    Row("GET /campaigns/{campaign}/invitations", HOST),
    Row("DELETE /campaigns/{campaign}/invitations/{invitation}", HOST),
    Row("POST /invitations/{code}/accept", USERS),
    Row("PUT /campaigns/{campaign}/seat", PLAYERS, lambda world, caller: {"character": world.character_of(caller)}),
    Row("GET /campaigns/{campaign}/table", MEMBERS),
    Row("POST /campaigns/{campaign}/moves", PLAYERS, {"type": "table_talk", "text": "Hello."}),
    Row("GET /campaigns/{campaign}/events", MEMBERS),
    Row("GET /campaigns/{campaign}/stream", MEMBERS),

    Row("GET /t13/catalogue", ANYONE),
    Row("POST /t13/quote", USERS, SWORD),
    Row("POST /t13/check", USERS, SWORD),
    Row("GET /t13/house-rules", USERS),
    Row("PUT /t13/house-rules", USERS, {}),
    Row("POST /t13/patterns", USERS, SWORD),
    Row("GET /t13/patterns", USERS),
    Row("GET /t13/export", USERS),
    Row("POST /t13/import", USERS, {"patterns": [SWORD]}),
    Row("GET /t13/patterns/{pattern}", OWNER),
    Row("GET /t13/patterns/{pattern}", MEMBERS, things={"pattern": "shared pattern"}),
    Row("PUT /t13/patterns/{pattern}", HOST, SWORD, things={"pattern": "shared pattern"}),
    Row("DELETE /t13/patterns/{pattern}", HOST, things={"pattern": "shared pattern"}),
    Row("GET /t13/patterns/{pattern}/export", MEMBERS, things={"pattern": "shared pattern"}),
    Row("POST /t13/patterns/{pattern}/copies", MEMBERS, {}, things={"pattern": "shared pattern"}),
    Row("PUT /t13/patterns/{pattern}/campaign", HOST, {}, things={"pattern": "shared pattern"}),
    Row("PUT /t13/patterns/{pattern}/character", HOST, {}, things={"pattern": "shared pattern"}),
    Row("GET /t13/patterns/{pattern}/ledger", MEMBERS, things={"pattern": "shared pattern"}),
    Row("POST /t13/patterns/{pattern}/ledger", HOST, {"type": "store", "amount": 1}, things={"pattern": "shared pattern"}),
    Row("POST /t13/patterns/{pattern}/rolls", MEMBERS, {}, things={"pattern": "shared pattern"}),
    Row("GET /characters/{character}/patterns", OWNER),
    Row("POST /campaigns/{campaign}/exports", MEMBERS, {"format": "html"}),
    Row("POST /campaigns/{campaign}/exports", PLAYERS, {"format": "json"}),
    Row("GET /campaigns/{campaign}/sessions", MEMBERS),
    Row("GET /campaigns/{campaign}/scenes", MEMBERS),
    Row("GET /campaigns/{campaign}/scenes/{event}", MEMBERS),
    Row("GET /campaigns/{campaign}/previously", MEMBERS),
    Row("GET /campaigns/{campaign}/talk", MEMBERS),
    Row("GET /campaigns/{campaign}/search", MEMBERS, query={"q": "hello"}),
    Row("GET /campaigns/{campaign}/lines/{event}", MEMBERS),
    Row("PUT /campaigns/{campaign}/lines/{event}", HOST, {"words": "Goodbye.", "revision": 0}),
    Row("GET /campaigns/{campaign}/known", MEMBERS),
    Row("POST /campaigns/{campaign}/known", PLAYERS, {"name": "Karam"}),
    Row("GET /campaigns/{campaign}/known/{entry}", MEMBERS),
    Row("PUT /campaigns/{campaign}/known/{entry}", PLAYERS, {"name": "Karim", "version": 1}),
    Row("DELETE /campaigns/{campaign}/known/{entry}", HOST),
    Row("PUT /campaigns/{campaign}/known/{entry}/plays/{event}", PLAYERS),
    Row("DELETE /campaigns/{campaign}/known/{entry}/plays/{event}", PLAYERS),
    Row("GET /campaigns/{campaign}/trumps", MEMBERS),
    Row("PUT /campaigns/{campaign}/trumps/{trump}", PLAYERS, {"notes": "Our luck.", "version": 0}),
    Row("GET /campaigns/{campaign}/trumps/{trump}/plays", MEMBERS),
    Row("GET /campaigns/{campaign}/pages", MEMBERS),
    Row("POST /campaigns/{campaign}/pages", PLAYERS, {"title": "Laws", "text": "None."}),
    Row("GET /campaigns/{campaign}/pages/{page}", MEMBERS),
    Row("PUT /campaigns/{campaign}/pages/{page}", PLAYERS, {"title": "Laws", "text": "Few.", "version": 1}),
    Row("DELETE /campaigns/{campaign}/pages/{page}", HOST),
    Row("GET /campaigns/{campaign}/pages/{page}/versions", MEMBERS),
    Row("GET /campaigns/{campaign}/checklist", PLAYERS),
    Row("PUT /campaigns/{campaign}/checklist", PLAYERS, {"likes": "Heists.", "version": 0}),

    Row("POST /campaigns/import", USERS, lambda world, _: json.loads(archive(User.objects.get(pk=world.host.id), world.group.id).content)),
    Row("PATCH /campaigns/{campaign}", HOST, {"name": "Renamed"}),
    Row("DELETE /campaigns/{campaign}", HOST),
    Row("PUT /campaigns/{campaign}/host", HOST, lambda world, _: {"user": world.player.id}),
    Row("DELETE /campaigns/{campaign}/members/{member}", HOST),
    Row("PUT /campaigns/{campaign}/seats/{seat}/holder", HOST, {"user": None}),
    Row("PUT /campaigns/{campaign}/seats/{seat}/sheet", HOST, lambda world, _: {"sheet": world.sheet}),
    Row("GET /campaigns/{campaign}/house-rules", MEMBERS),
    Row("PUT /campaigns/{campaign}/house-rules", HOST, {"decks": 4}),
    Row("PUT /campaigns/{campaign}/deadline", HOST, {"minutes": 60}),
    Row("DELETE /campaigns/{campaign}/deadline", HOST),

    Row("POST /journals", USERS, {"title": "A quest", "deck": "digital"}),
    Row("GET /journals", USERS),
    Row("POST /journals/import", USERS, {"format": "trionfi-journal", "format_version": 1, "quest": {"id": "1", "title": "A quest", "deck": "digital"}}),
    Row("GET /journals/{journal}", OWNER),
    Row("PATCH /journals/{journal}", OWNER, {"title": "Another"}),
    Row("DELETE /journals/{journal}", OWNER),
    Row("POST /journals/{journal}/moves", OWNER, {"type": "draw"}),
    Row("GET /journals/{journal}/events", OWNER),
    Row("POST /journals/{journal}/exports", OWNER, {"format": "pdf"}),
    Row("POST /journals/{journal}/link", OWNER),
    Row("GET /journals/{journal}/link", OWNER),
    Row("DELETE /journals/{journal}/link", OWNER),
    Row("GET /shared-journals/{link}", ANYONE, things={"link": "journal_link"}),
    Row("GET /journals/{journal}/drafts", OWNER),
    Row("PUT /journals/{journal}/drafts/{entry}", OWNER, {"text": "Words."}, things={"entry": "journal_entry"}),
    Row("PUT /journals/{journal}/entries/{entry}", OWNER, {"text": "Words.", "revision": 0}, things={"entry": "journal_entry"}),
    Row("GET /journals/{journal}/entries/{entry}/revisions", OWNER, things={"entry": "journal_entry"}),
    Row("PATCH /journals/{journal}/traits/{trait}", OWNER, {"name": "Hawking"}),

    Row("GET /exports", USERS),
    Row("GET /exports/{export}", OWNER),
    Row("GET /exports/{export}/file", (401, 404, 404, 404, 409)),
    Row("POST /exports/{export}/retry", OWNER),
    Row("DELETE /exports/{export}", OWNER),
]

THINGS = {
    "journal": lambda world: Diary(world.host).with_knight().shared().id,
    "journal_link": lambda world: Diary(world.host).shared().link,
    "journal_entry": lambda world: "prologue",
    "trait": lambda world: "trait-2",
    "pattern": lambda world: world.post("/t13/patterns", SWORD)["id"],
    "shared pattern": lambda world: world.host.ok("PUT", f"/t13/patterns/{THINGS['pattern'](world)}/campaign", {"campaign": world.group.id})["id"],
    "application": lambda world: world.post("/applications", APPLICATION | {"confidential": True})["client_id"],
    "authorized": lambda world: App(world.player).let_in_by(world.host).client_id,
    "webhook": lambda world: world.post("/webhooks", WEBHOOK)["id"],
    "delivery": lambda world: world.post(f"/webhooks/{world.host.ok('GET', '/webhooks')['results'][0]['id']}/ping")["id"],
    "export": lambda world: Export.objects.create(owner_id=world.host.id, log_id=world.group.id, format="pdf", status="failed").pk,
    "token": lambda world: world.host.token["id"],
    "book": lambda world: "star-moon-cross",
    "section": lambda world: "sessions",
    "ruleset": lambda world: "amber",
    "character": lambda world: world.character_of(world.host),
    "seated": lambda world: world.group.view()["seats"][0]["character"]["id"],
    "event": lambda world: world.group.move(0, "table_talk", text="Hello.") and world.group.events()[-1]["id"],
    "entry": lambda world: world.post(f"{world.group.path}/known", {"name": "Karam"})["id"],
    "trump": lambda world: "fool",
    "page": lambda world: world.post(f"{world.group.path}/pages", {"title": "Laws", "text": "None."})["id"],
    "campaign": lambda world: world.group.id,
    "member": lambda world: world.group.players[2].id,
    "seat": lambda world: 2,
    "invitation": lambda world: world.post(f"{world.group.path}/invitations", {})["id"],
    "code": lambda world: world.post(f"{world.group.path}/invitations", {})["code"],
}
# fmt: on


class World:
    """A campaign before its first session, and a caller in each role."""

    def __init__(self):
        self.group = gather(lambda: Caller().sign_up())
        self.nobody, self.stranger = Caller(), Caller().sign_up()
        self.spectator = self.group.admit(Caller().sign_up(), "spectator")
        self.host, self.player = self.group.players[:2]
        self.sheet = self.host.ok("GET", "/rulesets/star-moon-cross")["ready_made_characters"][4]

    def post(self, path, body=None):
        return self.host.ok("POST", path, body)

    def character_of(self, caller):
        """A new one. Nobody, who cannot own one, gets the host's."""
        return (caller if caller.id else self.host).ok("POST", "/characters", self.sheet)["id"]


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


DECLARED = {f"{operation.method} {operation.path}": operation for operation in OPERATIONS}


def through_rest(caller, operation, parameters, query, body):
    reply = caller.request(operation.method, operation.path.format(**parameters), params=query, json=body)
    return (OK, None) if reply.is_success else (reply.status_code, reply.json()["code"])


def through_graphql(caller, operation, parameters, query, body):
    root = "subscription" if operation.is_stream else "query" if operation.method == "GET" else "mutation"
    name = to_camel(operation.name)
    given = [f"{to_camel(key)}: {json.dumps(value)}" for key, value in (parameters | query).items()]
    variables = "($body: JSON)" if operation.body else ""
    arguments = ", ".join([*given, "body: $body"] if variables else given)
    result = get_named_type(getattr(graphql_schema(), f"{root}_type").fields[name].type)
    selection = "" if is_leaf_type(result) else "{ __typename }"
    text = f"{root}{variables} {{ {name}{arguments and f'({arguments})'} {selection} }}"
    reply = caller.post(f"{caller.site}/graphql", json={"query": text, "variables": {"body": body}})
    if reply.headers["Content-Type"] == "text/event-stream" or "errors" not in reply.json():
        return OK, None
    refusal = reply.json()["errors"][0]["extensions"]
    return refusal["status"], refusal["code"]


def test_every_operation_has_a_row():
    assert DECLARED.keys() ^ {row.route for row in TABLE} == set()


@pytest.mark.django_db
@pytest.mark.parametrize("row", TABLE, ids=lambda row: row.route)
def test_who_may(world, row):
    operation = DECLARED[row.route]
    parameters = {name: THINGS[row.things.get(name, name)](world) for name in operation.path_parameters}

    def attempt(door, role):
        with transaction.atomic():
            caller = getattr(world, role)
            body = row.body(world, caller) if callable(row.body) else row.body
            outcome = door(caller, operation, parameters, row.query, body)
            transaction.set_rollback(True)
        return outcome

    in_rest = {role: attempt(through_rest, role) for role in ROLES}
    assert tuple(status for status, _ in in_rest.values()) == row.outcomes, in_rest
    if not operation.is_download:
        assert {role: attempt(through_graphql, role) for role in ROLES} == in_rest
