"""Trionfi, started with `trionfi serve` and played through its API."""

import asyncio
import os
import secrets
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from itertools import cycle, islice
from random import Random
from typing import Any, Literal

import django
import httpx
import msgspec
import psutil
from graphql import GraphQLObjectType, get_named_type

from benchmarks import load
from benchmarks.sockets import EventStream, Http, request
from tests.support.servers import Site
from tests.support.tables import Group, gather

Door = Literal["REST", "GraphQL"]
SESSION_MOVES = 200
BLANK = "…".encode()
"""What an example holds where a player would write."""


class Player:
    """Sets tables up. The timed calls go through `sockets`."""

    def __init__(self, client: httpx.Client) -> None:
        from accounts.models import User
        from accounts.services import issue_token

        self.client = client
        self.user = User.objects.create_user(f"player-{secrets.token_hex(4)}")
        self.token = issue_token(self.user, "Benchmark")[1]

    def ok(self, method: str, path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = self.client.request(method, f"/api/v1{path}", json=body, headers=headers)
        if reply.is_error:
            raise RuntimeError(f"{method} {path}: {reply.text}")
        return reply.json() if reply.content else None


class Trionfi(ExitStack):
    """Also points this process's Django at the server's database, so there is one to a process.

    With several web processes, each table stays on one, as the peer's do.
    """

    def __init__(self, database_url: str, processes: int) -> None:
        super().__init__()
        home = self.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp"))
        defaults = {"CELERY_BROKER_URL": "", "TRIONFI_LOG": ""}  # In place of the tests' settings.
        self.site = self.enter_context(
            Site(home, DATABASE_URL=database_url, TRIONFI_RATE_LIMIT_FACTOR="10000", **defaults)
        )
        servers = [self.site.serve() for _ in range(processes)]
        self.processes = [psutil.Process(server.pid) for server in servers]
        self.ports = [int(server.address.rpartition(":")[2]) for server in servers]
        self._clients = [
            self.enter_context(httpx.Client(base_url=server.address, trust_env=False, timeout=120))
            for server in servers
        ]
        os.environ.update(self.site.environment, DJANGO_ALLOW_ASYNC_UNSAFE="1")
        django.setup()
        self._rng = Random(1)

    def player(self) -> Player:
        return Player(self._clients[0])

    def group(self) -> Group:
        return self.groups(1)[0]

    def groups(self, count: int) -> list[Group]:
        """New players at new tables, before their first session."""
        clients = islice(cycle(self._clients), count)
        players = [iter([Player(client) for _ in range(load.SEATS)]) for client in clients]
        with ThreadPoolExecutor(4) as threads:
            return list(threads.map(lambda waiting: gather(partial(next, waiting), load.SEATS), players))

    async def tables(self, count: int, door: Door = "REST", **options: bool) -> list["Campaign"]:
        return await self.sit(self.groups(count), door, **options)

    async def sit(
        self, groups: list[Group], door: Door = "REST", *, keyed: bool = False, scattered: bool = False
    ) -> list["Campaign"]:
        """The seats of a `scattered` table are shared out among the processes."""
        kind = Campaign if door == "REST" else GraphqlCampaign
        tables = [kind(group, Random(self._rng.random()), keyed) for group in groups]
        ports = [self.ports if scattered else [port] for port, _ in zip(cycle(self.ports), tables)]
        await asyncio.gather(*map(Campaign.connect, tables, ports))
        return tables

    def state_bytes(self) -> int:
        """The size of a table's state, before compression, once a session has begun."""
        from games.services.table import TABLE
        from play.storage import load as load_position

        group = self.group()
        group.step()
        return len(TABLE.encode(load_position(TABLE, group.id, None).state))


class Offer(msgspec.Struct):
    type: str
    group: str
    example: msgspec.Raw


class View(msgspec.Struct):
    version: int
    phase: str
    legal_moves: list[Offer]


class _Event(msgspec.Struct):
    view: View | None = None


class Campaign(load.Table):
    """Picks at random among the game's moves, as they are offered, and ends a session every so often."""

    def __init__(self, group: Group, rng: Random, keyed: bool) -> None:
        super().__init__()
        self.group, self._rng, self._keyed = group, rng, keyed
        self._headers = [f"Authorization: Bearer {player.token}\r\n" for player in group.players]
        self._offers: list[list[Offer]] = [[] for _ in group.players]
        self._calls = [Http() for _ in group.players]
        self._streams = [EventStream(partial(self._take, seat)) for seat in range(load.SEATS)]
        self._phases = ["" for _ in group.players]
        self._session_moves = 0
        self.words: Callable[[], str] = lambda: f"{load.WORDS} {self.versions[0]}"  # No name twice.

    async def connect(self, ports: list[int]) -> None:
        for seat, (headers, port) in enumerate(zip(self._headers, cycle(ports))):
            call = await self._calls[seat].open(port)
            reply = await call.send(request("GET", f"/api/v1{self.group.path}/table", headers))
            self._show(seat, msgspec.json.decode(reply, type=View))
            await (await self._streams[seat].open(port)).send(self._follow(headers))

    def _follow(self, headers: str) -> bytes:
        return request("GET", f"/api/v1{self.group.path}/stream?views=true", headers)

    def _view(self, event: bytes) -> View | None:
        return msgspec.json.decode(event, type=_Event).view

    async def _post(self, seat: int, headers: str, move: bytes) -> None:
        await self._calls[seat].send(request("POST", f"/api/v1{self.group.path}/moves", headers, move))

    def _take(self, seat: int, event: bytes) -> None:
        if view := self._view(event):
            self._show(seat, view)

    def _show(self, seat: int, view: View) -> None:
        self._offers[seat], self._phases[seat] = view.legal_moves, view.phase
        self.received(seat, view.version)

    async def until_ready(self) -> None:
        while True:
            version = max(self.versions)
            await self.arrival(version)
            if "seating" not in self._phases:
                return
            await self.arrival(version + 1)  # The worker is drawing the seating.

    def choose(self) -> tuple[int, Offer]:
        offers = [
            (seat, offer) for seat, own in enumerate(self._offers) for offer in own if offer.group == "play"
        ]
        is_late = self._session_moves >= SESSION_MOVES
        seat, offer = self._rng.choice(
            [o for o in offers if (o[1].type == "end_session") == is_late] or offers
        )
        self._session_moves = 0 if offer.type == "end_session" else self._session_moves + 1
        return seat, offer

    async def move(self) -> str:
        seat, offer = self.choose()
        version = self.versions[seat]
        headers = f'{self._headers[seat]}If-Match: "{version}"\r\n'
        if self._keyed:
            headers += f"Idempotency-Key: {secrets.token_hex(16)}\r\n"
        await self._post(seat, headers, bytes(offer.example).replace(BLANK, self.words().encode()))
        await self.arrival(version + 1)
        return offer.type

    def close(self) -> None:
        for connection in (*self._calls, *self._streams):
            connection.close()


def every_field(kind: Any, within: tuple[Any, ...] = ()) -> str:
    """The selection that gives all that REST gives."""
    kind = get_named_type(kind)
    if not isinstance(kind, GraphQLObjectType):
        return ""
    fields = [
        name + every_field(field.type, (*within, kind))
        for name, field in kind.fields.items()
        if name != "asJson" and get_named_type(field.type) not in (*within, kind)
    ]
    return f"{{{' '.join(fields)}}}"


@cache
def _subscription() -> str:
    from config.api import graphql_schema

    root = graphql_schema().subscription_type
    assert root is not None
    selection = every_field(root.fields["campaignStream"].type)
    return f"subscription($id: ID!) {{ campaignStream(campaign: $id, views: true) {selection} }}"


class _CamelView(View, rename="camel"):
    legal_moves: list[Offer]


class _CamelEvent(msgspec.Struct):
    view: _CamelView | None


class _Next(msgspec.Struct):
    data: dict[str, _CamelEvent]


class GraphqlCampaign(Campaign):
    """Its subscription selects every field, so its mutation asks for the version alone."""

    MOVE = "mutation($id: ID!, $move: JSON) { makeMove(campaign: $id, body: $move) { version } }"

    def _ask(self, headers: str, query: str, **variables: object) -> bytes:
        body = msgspec.json.encode({"query": query, "variables": {"id": self.group.id, **variables}})
        return request("POST", "/graphql", headers, body)

    def _follow(self, headers: str) -> bytes:
        return self._ask(headers, _subscription())

    def _view(self, event: bytes) -> View | None:
        return msgspec.json.decode(event, type=_Next).data["campaignStream"].view

    async def _post(self, seat: int, headers: str, move: bytes) -> None:
        reply = await self._calls[seat].send(self._ask(headers, self.MOVE, move=msgspec.Raw(move)))
        if b'"errors"' in reply:
            raise RuntimeError(reply.decode())
