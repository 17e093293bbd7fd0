"""What there is to time in the APIs and the command. Reads are found, so a new one needs no listing."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import httpx
from pydantic.alias_generators import to_camel

from benchmarks.ours import Trionfi, every_field
from benchmarks.width.worlds import PASSWORD, World
from doors.bodies import BODY_BYTES
from tests.support.servers import TRIONFI, stop

BARE_COMMAND = "Python, importing Django, Celery and psycopg"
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
    "POST /t13/check": lambda world: world.bodies["pattern"],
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


def send(client: httpx.Client, request: httpx.Request) -> int:
    reply = client.send(request)
    if not reply.is_success or (request.url.path == "/graphql" and "errors" in reply.json()):
        raise RuntimeError(f"{request.url}: {reply.status_code} {reply.text[:500]}")
    return len(request.content) + len(reply.content)


def api(world: World) -> Iterator[Feature]:
    from config.api import graphql_schema
    from doors.operations import OPERATIONS

    client, headers = world.owner.client, {"Authorization": f"Bearer {world.owner.token}"}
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
        yield Feature(name, "REST", partial(send, client, request))
        if not operation.is_download:
            asked = {
                "query": _document(graphql_schema(), operation, things | query),
                "variables": {"body": body},
            }
            request = client.build_request("POST", "/graphql", json=asked, headers=headers)
            yield Feature(name, "GraphQL", partial(send, client, request))


def _document(schema: Any, operation: Any, given: dict[str, str]) -> str:
    root, field = "query" if operation.method == "GET" else "mutation", to_camel(operation.name)
    arguments = [f'{to_camel(key)}: "{value}"' for key, value in given.items()]
    arguments += ["body: $body"] if operation.body else []
    call = f"{field}({', '.join(arguments)})" if arguments else field
    selection = every_field(getattr(schema, f"{root}_type").fields[field].type)
    return f"{root}{'($body: JSON)' if operation.body else ''} {{ {call} {selection} }}"


def _call(world: World, door: str, name: str, body: object = None, **things: str) -> Any:
    """One operation, such as `GET /exports/{export}`, through either API."""
    from config.api import graphql_schema
    from doors.operations import OPERATIONS

    method, path = name.split()
    if door == "REST":
        return world.owner.ok(method, path.format(**things), body)
    operation = next(each for each in OPERATIONS if (each.method, each.path) == (method, path))
    asked = {"query": _document(graphql_schema(), operation, things), "variables": {"body": body}}
    headers = {"Authorization": f"Bearer {world.owner.token}"}
    reply = world.owner.client.post("/graphql", json=asked, headers=headers).json()
    if "errors" in reply:
        raise RuntimeError(f"{name}: {reply['errors']}")
    return reply["data"][to_camel(operation.name)]


def download(world: World, export_id: str, door: str = "REST") -> bytes:
    """Waits until an export is done. It asks less often as it waits, to leave the server to the work."""
    started = time.perf_counter()
    while (made := _call(world, door, "GET /exports/{export}", export=export_id))["status"].lower() != "done":
        if made["error"]:
            raise RuntimeError(f"An export failed: {made}")
        time.sleep(0.004 + (time.perf_counter() - started) / 10)
    world.things["export"] = export_id
    return world.owner.client.get(
        made["file"], headers={"Authorization": f"Bearer {world.owner.token}"}
    ).content


def exports(world: World) -> Iterator[Feature]:
    """Then each archive is imported."""

    def export(door: str, kind: str, format: str) -> int:
        name = f"POST /{kind}s/{{{kind}}}/exports"
        made = _call(world, door, name, {"format": format}, **{kind: world.things[kind]})
        file = world.files[f"{kind}.{format}"] = download(world, made["id"], door)
        return len(file)

    def bring_in(door: str, kind: str, archive: object) -> int:
        _call(world, door, f"POST /{kind}s/import", archive)
        return len(world.files[f"{kind}.json"])

    for kind, door in product(("campaign", "journal"), ("REST", "GraphQL")):
        for format in FORMATS if door == "REST" else ("json",):  # The door only asks for the work.
            name = f"Export a {kind} as {format}, until downloaded"
            yield Feature(name, door, partial(export, door, kind, format))
        archive = world.files[f"{kind}.json"]
        if door == "REST" or len(archive) < BODY_BYTES / 2:  # Only REST takes a large one.
            run = partial(bring_in, door, kind, json.loads(archive))
            yield Feature(f"POST /{kind}s/import", door, run, once=True)


def commands(ours: Trionfi) -> Iterator[Feature]:
    def run(*arguments: str, program: list[str] = TRIONFI, **environment: str) -> int:
        subprocess.run(
            [*program, *arguments], env=ours.site.environment | environment, check=True, capture_output=True
        )
        return 0

    def serve() -> int:
        stop(ours.site.serve())
        return 0

    with tempfile.TemporaryDirectory() as folder:
        backup = Path(folder, "backup")
        libraries = partial(
            run, "-c", "import celery.app, django.db.models, psycopg", program=[sys.executable]
        )
        yield Feature(BARE_COMMAND, "command", libraries)
        yield Feature("trionfi check_pack", "command", partial(run, "check_pack"))
        yield Feature("trionfi help", "command", partial(run, "help"))
        yield Feature("trionfi serve, until ready and then stopped", "command", serve)
        yield Feature("trionfi backup", "command", lambda: run("backup", str(backup)) + backup.stat().st_size)
        restore = partial(run, "restore", str(backup), DATABASE_URL="", TRIONFI_HOME=folder)
        yield Feature("trionfi restore, into SQLite", "command", lambda: restore() + backup.stat().st_size)
