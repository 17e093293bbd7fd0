"""Plays a session for three new players through REST, knowing no rules.

TRIONFI_SIGNUP=open trionfi serve
python examples/rest_client.py http://127.0.0.1:8000
"""

import json
import secrets
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000"
MOVES = 60


def call(token: str, method: str, path: str, body: object = None) -> Any:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(f"{SERVER}/api/v1{path}", data, headers, method=method)) as reply:
            return json.load(reply)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])


def sign_up(name: str) -> str:
    login = {"username": f"{name}-{secrets.token_hex(3)}", "password": secrets.token_hex()}
    call("", "POST", "/users", login)
    return str(call("", "POST", "/tokens", login | {"name": "Example client"})["token"])


players = host, *guests = [sign_up(name) for name in ("ada", "bruno", "chiara")]
created = call(host, "POST", "/campaigns", {"name": "A first session", "ruleset": "star-moon-cross"})
campaign = f"/campaigns/{created['id']}"
for guest in guests:
    code = call(host, "POST", f"{campaign}/invitations")["code"]
    call(guest, "POST", f"/invitations/{code}/accept")
sheets = call(host, "GET", "/rulesets/star-moon-cross")["ready_made_characters"]
for player, sheet in zip(players, sheets, strict=False):
    call(player, "PUT", f"{campaign}/seat", {"character": call(player, "POST", "/characters", sheet)["id"]})

# Take the first move on offer, and end the session once it has run for a while.
table = call(host, "GET", f"{campaign}/table")
while table["phase"] != "seating":
    player = players[table["waiting_on"][0]]
    offers = [
        move for move in call(player, "GET", f"{campaign}/table")["legal_moves"] if move["group"] == "play"
    ]
    endings = [move for move in offers if move["type"] == "end_session" and table["version"] > MOVES]
    table = call(player, "POST", f"{campaign}/moves", (endings or offers)[0]["example"])

while table["phase"] == "seating":  # The worker draws it.
    time.sleep(0.1)
    table = call(host, "GET", f"{campaign}/table")

query = ""
while True:
    page = call(host, "GET", f"{campaign}/events{query}")
    for event in page["results"]:
        print(event["text"])
    if not page["cursor"]:
        break
    query = f"?after={page['cursor']}"
print("Next session's seating:", table["next_seating"])
