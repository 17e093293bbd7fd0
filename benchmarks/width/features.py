"""What there is to time. Reads and console pages are found, so a new one is timed without being listed."""

import html
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from django.test import Client
from django.urls import resolve
from pydantic.alias_generators import to_camel

from benchmarks.ours import Trionfi, every_field
from benchmarks.width.worlds import World
from tests.support.servers import TRIONFI, stop

PASSWORD = "a long enough pass phrase"
PARAMETER = r"\(\?P<(\w+)>.*?\)|<(?:\w+:)?(\w+)>"

QUERIES = {"search_campaign": {"q": "bishop dagger"}}

WRITES: dict[str, Callable[[World], object]] = {
    "create_token": lambda world: {"username": world.owner.user.username, "password": PASSWORD},
    "check_character": lambda world: {"sheet": world.bodies["sheet"]},
    "create_character": lambda world: world.bodies["sheet"],
    "create_campaign": lambda world: {"name": "Another"},
    "invite": lambda world: {},
    "make_move": lambda world: {"type": "table_talk", "text": world.prose()},
}


@dataclass
class Feature:
    name: str
    door: str
    run: Callable[[], int]
    """Gives the bytes that it sent and received."""


def _send(client: httpx.Client, request: httpx.Request) -> int:
    reply = client.send(request)
    if not reply.is_success or (request.url.path == "/graphql" and "errors" in reply.json()):
        raise RuntimeError(f"{request.url}: {reply.status_code} {reply.text[:500]}")
    return len(request.content) + len(reply.content)


def api(world: World) -> Iterator[Feature]:
    from config.api import graphql_schema
    from doors.operations import OPERATIONS

    client, headers = world.owner.client, {"Authorization": f"Bearer {world.owner.token}"}
    world.owner.user.set_password(PASSWORD)
    world.owner.user.save()
    for operation in sorted(OPERATIONS, key=lambda operation: operation.method != "GET"):
        is_read = operation.method == "GET" and not operation.is_stream
        if not (
            (is_read or operation.name in WRITES) and world.things.keys() >= {*operation.path_parameters}
        ):
            continue
        name, query = f"{operation.method} {operation.path}", QUERIES.get(operation.name, {})
        body = None if is_read else WRITES[operation.name](world)
        path = f"/api/v1{operation.path.format(**world.things)}"
        request = client.build_request(operation.method, path, params=query, json=body, headers=headers)
        yield Feature(name, "REST", partial(_send, client, request))
        if not operation.is_download:
            given = {key: world.things[key] for key in operation.path_parameters} | query
            asked = {"query": _document(graphql_schema(), operation, given), "variables": {"body": body}}
            request = client.build_request("POST", "/graphql", json=asked, headers=headers)
            yield Feature(name, "GraphQL", partial(_send, client, request))


def _document(schema: Any, operation: Any, given: dict[str, str]) -> str:
    root, field = "query" if operation.method == "GET" else "mutation", to_camel(operation.name)
    arguments = [f'{to_camel(key)}: "{value}"' for key, value in given.items()]
    arguments += ["body: $body"] if operation.body else []
    call = f"{field}({', '.join(arguments)})" if arguments else field
    selection = every_field(getattr(schema, f"{root}_type").fields[field].type)
    return f"{root}{'($body: JSON)' if operation.body else ''} {{ {call} {selection} }}"


def console(world: World) -> Iterator[Feature]:
    """One page of each route that links lead to, starting from the world's own things."""
    signed_in = Client()
    signed_in.force_login(world.owner.user, "accounts.passwords.LimitedBackend")
    client, headers = world.owner.client, {"Cookie": f"sessionid={signed_in.cookies['sessionid'].value}"}
    starts = ("campaigns/{campaign}/table/", "campaigns/{campaign}/", "characters/{character}/", "")
    waiting, seen = [f"/console/{start}".format(**world.things) for start in starts], set()
    while waiting:
        path = waiting.pop(0)
        route = re.sub(PARAMETER, r"{\1\2}", resolve(path.partition("?")[0]).route).rstrip("?$")
        if route not in seen:
            seen.add(route)
            request = client.build_request("GET", path, headers=headers)
            page = client.send(request)
            if page.is_server_error:
                raise RuntimeError(f"{path} failed.")
            if page.is_success and page.headers["Content-Type"].startswith("text/html"):
                waiting += map(html.unescape, re.findall(r'href="(/(?:console|rules)/[^"#]*)', page.text))
                yield Feature(f"/{route}", "console", partial(_send, client, request))


def commands(ours: Trionfi) -> Iterator[Feature]:
    def run(*arguments: str, **environment: str) -> int:
        subprocess.run(
            [*TRIONFI, *arguments], env=ours.site.environment | environment, check=True, capture_output=True
        )
        return 0

    def serve() -> int:
        stop(ours.site.serve())
        return 0

    with tempfile.TemporaryDirectory() as folder:
        backup = Path(folder, "backup")
        yield Feature("trionfi help", "command", partial(run, "help"))
        yield Feature("trionfi serve, until ready and then stopped", "command", serve)
        yield Feature("trionfi backup", "command", lambda: run("backup", str(backup)) + backup.stat().st_size)
        restore = partial(run, "restore", str(backup), DATABASE_URL="", TRIONFI_HOME=folder)
        yield Feature("trionfi restore, into SQLite", "command", lambda: restore() + backup.stat().st_size)
