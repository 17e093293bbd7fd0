"""Clients that behave as the manual says: they repeat a request with its key, and resume a stream by its id.

They remember all that they were told, for the checks.
"""

import json
import secrets
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import httpx

from tests.support.tables import gather

PASSWORD = "a long enough pass phrase"
PATIENCE_SECONDS = 90
MOVES_IN_A_SESSION = 150
MOST_EXPORTS = 20  # The server keeps no more of one game.
EXPORT_FORMATS = ("markdown", "json")


class Client:
    def __init__(self, cluster):
        self.cluster, self.http = cluster, cluster.client()
        self.repeats = Counter()

    def sign_up(self):
        self.account = {"username": f"player-{secrets.token_hex(4)}", "password": PASSWORD}
        self.ok("POST", "/users", self.account)
        self.http.headers["Authorization"] = f"Bearer {self.ok('POST', '/tokens', self.account)['token']}"
        return self

    def send(self, method, path, body=None):
        key, give_up = {"Idempotency-Key": secrets.token_hex(16)}, time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            try:
                reply = self.http.request(method, path, json=body, headers=key)
            except httpx.TransportError:
                self.repeats["no reply"] += 1
            else:
                if reply.status_code not in (429, 503):
                    return reply
                assert reply.headers.get("Retry-After"), f"a {reply.status_code} has no Retry-After"
                self.repeats[str(reply.status_code)] += 1
            time.sleep(0.3)
        raise TimeoutError(f"{method} {path} was not answered in {PATIENCE_SECONDS} seconds")

    def ok(self, method, path, body=None):
        reply = self.send(method, path, body)
        assert reply.is_success, f"{method} {path}: {reply.status_code} {reply.text}"
        return reply.json()


@dataclass
class Memory:
    """What one table's clients were told."""

    id: str
    first_version: int
    moves: list = field(default_factory=list)
    """Each acknowledged move: its version and its body."""
    exports: list = field(default_factory=list)
    streams: list = field(default_factory=lambda: [[], [], []])
    connections: int = 0


class Table:
    """Three seats that play session after session, while one of them also talks and so races the others."""

    def __init__(self, cluster, rng):
        self.group, self.rng = gather(lambda: Client(cluster).sign_up()), rng
        self.memory = Memory(self.group.id, self.group.view()["version"])

    def play(self, playing):
        view, seat, in_session = self.group.view(), 0, 0
        while playing.is_set():
            if not view["waiting_on"]:
                time.sleep(0.1)
                view = self.group.view(seat)
                continue
            if seat not in view["waiting_on"]:
                seat = self.rng.choice(view["waiting_on"])
                view = self.group.view(seat)
                continue
            offered = {
                move["type"]: move["example"] for move in view["legal_moves"] if move["group"] == "play"
            }
            ending = offered.pop("end_session", None)
            if ending and (in_session >= MOVES_IN_A_SESSION or not offered):
                body, in_session = ending, 0
            else:
                body = self.rng.choice(list(offered.values()))
            view, in_session = self._move(seat, body), in_session + 1
            if self.rng.random() < 1 / MOVES_IN_A_SESSION and len(self.memory.exports) < MOST_EXPORTS:
                self._export()

    def talk(self, playing):
        while playing.is_set():
            self._move(self.rng.randrange(3), {"type": "table_talk", "text": secrets.token_hex(8)})
            time.sleep(0.2)

    def _move(self, seat, body):
        view = self.group.move(seat, **body)
        self.memory.moves.append((view["version"], body))
        return view

    def _export(self):
        body = {"format": self.rng.choice(EXPORT_FORMATS)}
        self.memory.exports.append(self.group.host.ok("POST", f"{self.group.path}/exports", body)["id"])

    def follow(self, seat, listening):
        seen, http = self.memory.streams[seat], self.group.players[seat].http
        while listening.is_set():
            after = {"Last-Event-ID": seen[-1]["id"] if seen else "0"}
            with (
                suppress(httpx.TransportError),
                http.stream("GET", f"{self.group.path}/stream", headers=after) as reply,
            ):
                assert reply.status_code in (200, 503), reply.read()
                self.memory.connections += reply.is_success
                unfinished = b""
                for chunk in reply.iter_bytes() if reply.is_success else ():
                    *messages, unfinished = (unfinished + chunk).split(b"\n\n")
                    seen += [json.loads(message.partition(b"data: ")[2]) for message in messages]
            time.sleep(0.3)
