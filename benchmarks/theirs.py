"""The peer: boardgame.io with bgio-postgres, running the game in `peer/`."""

import asyncio
import os
import time
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import httpx
import msgspec
import psutil
import psycopg

from benchmarks import load
from benchmarks.sockets import SocketIo
from tests.support.throwaway import free_port, require, running

FOLDER = Path(__file__).with_name("peer")


class Peer(ExitStack):
    """With several processes, each match stays on one, so that they need no broker between them."""

    def __init__(self, database_url: str, state_bytes: int, processes: int) -> None:
        super().__init__()
        self.state_bytes = state_bytes
        environment = os.environ | {"DATABASE_URL": database_url, "NODE_ENV": "production"}
        self.processes: list[psutil.Process] = []
        ports = []
        for _ in range(processes):
            ports.append(free_port())
            command = [require("node"), "--max-semi-space-size=64", str(FOLDER / "server.js"), str(ports[-1])]
            self.processes.append(
                psutil.Process(self.enter_context(running(command, ports[-1], env=environment)).pid)
            )
        self._ports = cycle(ports)
        self.database = self.enter_context(psycopg.connect(database_url, autocommit=True))
        self.lobby = self.enter_context(httpx.Client(trust_env=False, timeout=60))

    async def tables(self, count: int, history: int = 0) -> list["Match"]:
        matches = [Match(self, next(self._ports), history) for _ in range(count)]
        await asyncio.gather(*(match.connect() for match in matches))
        await asyncio.sleep(0.2)  # Each connection is written to the match, which is not a move's cost.
        return matches


class _Hand(msgspec.Struct):
    hand: list[str]


class _State(msgspec.Struct):
    G: _Hand
    version: int = msgspec.field(name="_stateID")


class _Synced(msgspec.Struct):
    state: _State


_read_update = msgspec.json.Decoder(tuple[str, str, _State, msgspec.Raw]).decode
_read_sync = msgspec.json.Decoder(tuple[str, str, _Synced]).decode


class Match(load.Table):
    def __init__(self, peer: Peer, port: int, history: int) -> None:
        super().__init__()
        self._database, self._lobby, self._port = peer.database, peer.lobby, port
        self._sent: list[float] = []
        post = self._post
        setup = {"numPlayers": load.SEATS, "setupData": {"stateBytes": peer.state_bytes}}
        self._id = post("/games/tricks/create", setup)["matchID"]
        self._credentials = [
            post(f"/games/tricks/{self._id}/join", {"playerID": str(seat), "playerName": "Player"})[
                "playerCredentials"
            ]
            for seat in range(load.SEATS)
        ]
        if history:
            post(f"/age/{self._id}/{history}", words=load.WORDS)
        self._hands: list[list[str]] = [[]] * load.SEATS
        self._sockets = [SocketIo("tricks", partial(self._take, seat)) for seat in range(load.SEATS)]

    def _post(self, path: str, body: object = None, **query: str) -> Any:
        reply = self._lobby.post(f"http://127.0.0.1:{self._port}{path}", json=body, params=query)
        return reply.raise_for_status().json()

    def commit_waits(self) -> list[float]:
        """For each move since this was last called, the milliseconds until it was stored.

        Node.js and Python read the same monotonic clock.
        """
        sent, self._sent = self._sent, []
        stored = self._post(f"/stored/{self._id}")
        return [(end - start) * 1000 for start, end in zip(sent, stored, strict=True)]

    async def connect(self) -> None:
        for seat, socket in enumerate(self._sockets):
            await socket.open(self._port)
            socket.emit(
                msgspec.json.encode(["sync", self._id, str(seat), self._credentials[seat], load.SEATS])
            )
        await self.arrival(0)

    def _take(self, seat: int, event: bytes) -> None:
        if event.startswith(b'["update"'):
            state = _read_update(event)[2]
        elif event.startswith(b'["sync"'):
            state = _read_sync(event)[2].state
        else:
            return
        self._hands[seat] = state.G.hand
        self.received(seat, state.version)

    async def move(self) -> str:
        version = self.versions[0]
        seat = version % load.SEATS
        payload = {
            "type": "playCard",
            "args": [self._hands[seat][0], load.WORDS],
            "playerID": str(seat),
            "credentials": self._credentials[seat],
        }
        action = {"type": "MAKE_MOVE", "payload": payload}
        self._sent.append(time.monotonic())
        self._sockets[seat].emit(msgspec.json.encode(["update", action, version, self._id, str(seat)]))
        await self.arrival(version + 1)
        return "play_card"

    async def until_stored(self) -> None:
        """The peer announces a move first and stores it after, though before it takes the next."""
        stored = """SELECT FROM "Games" WHERE id = %s AND (state->>'_stateID')::int = %s"""
        deadline = time.monotonic() + 10
        while not self._database.execute(stored, (self._id, self.versions[0])).rowcount:
            if time.monotonic() > deadline:
                raise TimeoutError("The peer did not store a move that it announced.")
            await asyncio.sleep(0.001)

    def close(self) -> None:
        for socket in self._sockets:
            socket.close()
