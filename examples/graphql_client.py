"""Plays a session for three new players through GraphQL, knowing no rules.

TRIONFI_SIGNUP=open trionfi serve
python examples/graphql_client.py http://127.0.0.1:8000
"""

import json
import secrets
import sys
from collections.abc import Iterator
from typing import Any
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000"
MOVES = 60
VIEW = "{ version phase waitingOn legalMoves { type group example } }"


def send(token: str, query: str, variables: object) -> Any:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    body = json.dumps({"query": query, "variables": variables}).encode()
    return urlopen(Request(f"{SERVER}/graphql", body, headers))


def answer(text: bytes) -> Any:
    """The value of the query's one root field."""
    reply = json.loads(text)
    if "errors" in reply:
        sys.exit(reply["errors"][0]["message"])
    return next(iter(reply["data"].values()))


def ask(token: str, query: str, **variables: object) -> Any:
    with send(token, query, variables) as reply:
        return answer(reply.read())


def subscribe(token: str, query: str, **variables: object) -> Iterator[Any]:
    with send(token, query, variables) as stream:
        yield from (answer(line[6:]) for line in stream if line.startswith(b"data: "))


def sign_up(name: str) -> str:
    login = {"username": f"{name}-{secrets.token_hex(3)}", "password": secrets.token_hex()}
    ask("", "mutation($login: NewUserInput) { signUp(input: $login) { id } }", login=login)
    return str(
        ask("", "mutation($login: LogInInput) { createToken(input: $login) { token } }", login=login)["token"]
    )


players = host, *guests = [sign_up(name) for name in ("ada", "bruno", "chiara")]
id = ask(
    host, 'mutation { createCampaign(input: {name: "A first session", ruleset: "star-moon-cross"}) { id } }'
)["id"]
for guest in guests:
    code = ask(host, "mutation($id: ID!) { invite(campaign: $id) { code } }", id=id)["code"]
    ask(guest, "mutation($code: ID!) { acceptInvitation(code: $code) { id } }", code=code)
ruleset = ask(host, '{ ruleset(ruleset: "star-moon-cross") { readyMadeCharacters { asJson } } }')
sheets = [sheet["asJson"] for sheet in ruleset["readyMadeCharacters"]]
for player, sheet in zip(players, sheets, strict=False):
    made = ask(player, "mutation($sheet: JSON) { createCharacter(body: $sheet) { id } }", sheet=sheet)
    sit = "mutation($id: ID!, $seat: JSON) { seatCharacter(campaign: $id, body: $seat) { version } }"
    ask(player, sit, id=id, seat={"character": made["id"]})

# Take the first move on offer, and end the session once it has run for a while.
LOOK = f"query($id: ID!) {{ table(campaign: $id) {VIEW} }}"
MOVE = f"mutation($id: ID!, $move: JSON) {{ makeMove(campaign: $id, body: $move) {VIEW} }}"
table = ask(host, LOOK, id=id)
while table["phase"] != "seating":
    player = players[table["waitingOn"][0]]
    offers = [move for move in ask(player, LOOK, id=id)["legalMoves"] if move["group"] == "play"]
    endings = [move for move in offers if move["type"] == "end_session" and table["version"] > MOVES]
    table = ask(player, MOVE, id=id, move=(endings or offers)[0]["example"])

# Follow the log from its start, until the worker has drawn the seating.
FOLLOW = """subscription($id: ID!) {
  campaignStream(campaign: $id, after: "0", views: true) { text view { phase nextSeating } }
}"""
for event in subscribe(host, FOLLOW, id=id):
    print(event["text"])
    if event["view"] and event["view"]["phase"] != "seating":
        print("Next session's seating:", event["view"]["nextSeating"])
        break
