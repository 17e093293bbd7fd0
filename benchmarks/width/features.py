"""What there is to time. Reads and console pages are found, so a new one is timed without being listed."""

import html
import re
import subprocess
import tempfile
import time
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

FORMATS = ("markdown", "html", "epub", "pdf", "json")

QUERIES = {"GET /campaigns/{campaign}/search": {"q": "bishop dagger"}}

WRITES: dict[str, Callable[[World], object]] = {
    "POST /tokens": lambda world: {"username": world.owner.user.username, "password": PASSWORD},
    "POST /characters/check": lambda world: {"sheet": world.bodies["sheet"]},
    "POST /characters": lambda world: world.bodies["sheet"],
    "POST /campaigns": lambda world: {"name": "Another"},
    "POST /campaigns/{campaign}/invitations": lambda world: {},
    "POST /campaigns/{campaign}/moves": lambda world: {"type": "table_talk", "text": world.prose()},
    "POST /campaigns/{campaign}/pages": lambda world: {"title": "Laws", "text": world.prose()},
    "POST /journals": lambda world: {"title": "Another", "deck": "digital"},
    "PUT /journals/{journal}/drafts/{entry}": lambda world: {"text": world.prose()},
    "POST /t13/quote": lambda world: world.bodies["pattern"],
    "POST /t13/patterns": lambda world: world.bodies["pattern"],
    "POST /t13/import": lambda world: {"patterns": world.bodies["patterns"]},
    "POST /t13/patterns/{pattern}/rolls": lambda world: {},
}


@dataclass
class Feature:
    name: str
    door: str
    run: Callable[[], int]
    """Gives the bytes that it sent and received."""
    once: bool = False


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
        name = f"{operation.method} {operation.path}"
        is_read = operation.method == "GET" and not operation.is_stream
        things = {
            key: world.things.get(f"{segment}/{key}") or world.things.get(key, "")
            for segment, key in re.findall(r"([\w-]*)/{(\w+)}", operation.path)
        }
        if not ((is_read or name in WRITES) and all(things.values())):
            continue
        query, body = QUERIES.get(name, {}), None if is_read else WRITES[name](world)
        path = f"/api/v1{operation.path.format(**things)}"
        request = client.build_request(operation.method, path, params=query, json=body, headers=headers)
        yield Feature(name, "REST", partial(_send, client, request))
        if not operation.is_download:
            asked = {
                "query": _document(graphql_schema(), operation, things | query),
                "variables": {"body": body},
            }
            request = client.build_request("POST", "/graphql", json=asked, headers=headers)
            yield Feature(name, "GraphQL", partial(_send, client, request))


def _document(schema: Any, operation: Any, given: dict[str, str]) -> str:
    root, field = "query" if operation.method == "GET" else "mutation", to_camel(operation.name)
    arguments = [f'{to_camel(key)}: "{value}"' for key, value in given.items()]
    arguments += ["body: $body"] if operation.body else []
    call = f"{field}({', '.join(arguments)})" if arguments else field
    selection = every_field(getattr(schema, f"{root}_type").fields[field].type)
    return f"{root}{'($body: JSON)' if operation.body else ''} {{ {call} {selection} }}"


def exports(world: World) -> Iterator[Feature]:
    """Each is made once, since a second request for the same book may be answered from the first."""
    client, headers = world.owner.client, {"Authorization": f"Bearer {world.owner.token}"}
    files: dict[str, bytes] = {}

    def export(kind: str, format: str) -> int:
        made = world.post(f"/{kind}s/{{{kind}}}/exports", {"format": format})
        while made["status"] != "done":
            if made["status"] == "failed":
                raise RuntimeError(f"An export failed: {made}")
            time.sleep(0.01)
            made = world.get(f"/exports/{made['id']}")
        world.things["export"] = made["id"]
        files[format] = client.get(f"/api/v1/exports/{made['id']}/file", headers=headers).content
        return len(files[format])

    for kind in ("campaign", "journal"):
        for format in FORMATS:
            name = f"Export a {kind} as {format}, until downloaded"
            yield Feature(name, "REST", partial(export, kind, format), once=True)
        request = client.build_request(
            "POST", f"/api/v1/{kind}s/import", content=files["json"], headers=headers
        )
        yield Feature(f"POST /{kind}s/import", "REST", partial(_send, client, request), once=True)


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
