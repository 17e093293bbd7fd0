"""What there is to time in the console. Pages are found, so a new one is timed without being listed."""

import html
import json
import re
import secrets
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import httpx
from django.test import Client
from django.urls import resolve

from benchmarks.width.features import Feature, download, send
from benchmarks.width.worlds import PASSWORD, World
from tests.support.forms import Filled

PARAMETER = r"\(\?P<(\w+)>.*?\)|<(?:\w+:)?(\w+)>"
CSRF = "a" * 32
STARTS = (
    "campaigns/{campaign}/table/",
    "campaigns/{campaign}/chronicle/search/?q=bishop+dagger",
    "characters/{character}/",
    "journals/{journal}/",
    "",
)


def _signed_in(world: World) -> dict[str, str]:
    browser = Client()
    browser.force_login(world.owner.user, "accounts.passwords.LimitedBackend")
    return {"Cookie": f"sessionid={browser.cookies['sessionid'].value}; csrftoken={CSRF}"}


def pages(world: World) -> Iterator[Feature]:
    """One page of each route that links lead to, starting from the world's own things."""
    client, headers = world.owner.client, _signed_in(world)
    waiting, seen = [f"/console/{start}".format(**world.things) for start in STARTS], set()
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
                yield Feature(f"/{route}", "console", partial(send, client, request))


def forms(world: World) -> Iterator[Feature]:
    """Each is timed until its reply, which may only point to a page. It needs the exports' files."""
    client, signed_in = world.owner.client, _signed_in(world)

    def post(path: str, fields: dict[str, Any], files: Any = None, headers: Any = signed_in) -> int:
        data = fields | {"csrfmiddlewaretoken": CSRF, ":key": secrets.token_hex(8)}
        request = client.build_request(
            "POST", f"/console/{path}".format(**world.things), data=data, files=files, headers=headers
        )
        sent, reply = len(request.read()), client.send(request)
        client.cookies.clear()
        if reply.status_code != (httpx.codes.OK if ":review" in fields else httpx.codes.FOUND):
            raise RuntimeError(f"{request.url}: {reply.status_code} {reply.text[-1500:]}")
        return sent + len(reply.content)

    def builder(path: str, **more: str) -> Callable[[], int]:
        page = client.get(f"/console/{path}".format(**world.things), headers=signed_in)
        return partial(post, path, Filled(page).data | more)

    def export(kind: str) -> int:
        post(f"exports/{{{kind}}}/", {"format": "json"})
        return len(download(world, world.get("/exports?limit=1")["results"][0]["id"]))

    login = {"username": world.owner.user.username, "password": PASSWORD}
    talk = {"type": "table_talk", "text": world.prose()}
    runs: dict[str, Callable[[], int]] = {
        "Log in": partial(post, "login/", login, headers={"Cookie": f"csrftoken={CSRF}"}),
        "Make a move": partial(post, "campaigns/{campaign}/table/", talk),
        "Start a campaign": partial(post, "campaigns/new/", {"name": "Another", "ruleset": "amber"}),
        "Check a character as it is typed": builder("characters/{character}/copy/", **{":review": ""}),
        "Save a character": builder("characters/{character}/copy/"),
        "Quote a Pattern as it is typed": builder("patterns/{pattern}/copy/", **{":review": ""}),
        "Save a Pattern": builder("patterns/{pattern}/copy/"),
    }
    yield from (Feature(name, "console", run) for name, run in runs.items())
    for kind in ("campaign", "journal"):
        yield Feature(f"Export a {kind} as json, until downloaded", "console", partial(export, kind))
        upload = partial(post, f"{kind}s/import/", {}, {"archive": world.files[f"{kind}.json"]})
        yield Feature(f"Import a {kind}", "console", upload, once=True)
    library = json.dumps({"patterns": world.bodies["patterns"]}).encode()
    yield Feature("Import Patterns", "console", partial(post, "patterns/import/", {}, {"file": library}))
