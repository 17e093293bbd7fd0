"""A connection for a greenlet on the event loop. While it waits for Postgres, the loop runs."""

import asyncio
import os
from typing import Any, TypeVar

import psycopg
from greenlet import getcurrent, greenlet
from psycopg.abc import PQGen
from psycopg.waiting import Ready, Wait

from doors.postgres.base import DatabaseWrapper

Result = TypeVar("Result")


def step_aside() -> Any:
    """Returns what is passed to this greenlet's `switch`."""
    loop: Any = getcurrent().parent
    return loop.switch()


class YieldingDatabase(DatabaseWrapper):
    _socket: "_Socket"

    def get_new_connection(self, conn_params: dict[str, Any]) -> psycopg.Connection[Any]:
        """Looking up the host and connecting would block, so they are done in a thread."""
        loop = asyncio.get_running_loop()
        connecting = loop.run_in_executor(None, super().get_new_connection, conn_params)
        connecting.add_done_callback(getcurrent().switch)
        session: psycopg.Connection[Any] = step_aside().result()
        self._socket = _Socket(session.fileno())
        session.wait = self._socket.wait  # type: ignore[assignment]
        return session

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._socket.close()


class _Socket:
    """The loop goes on watching it between statements, since starting again costs more than a statement."""

    def __init__(self, descriptor: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._descriptor = os.dup(descriptor)  # libpq closes its own on an error, and the number is reused.
        self._is_watched = False
        self._waiting: greenlet | None = None

    def wait(self, steps: PQGen[Result], *_: Any, **__: Any) -> Result:
        """Stands in for psycopg's `Connection.wait`. Each step names what it needs of the socket."""
        try:
            needs = next(steps)
            while True:
                needs = steps.send(self._until(needs))
        except StopIteration as end:
            result: Result = end.value
            return result

    def close(self) -> None:
        self._loop.remove_reader(self._descriptor)
        os.close(self._descriptor)

    def _until(self, needs: Wait) -> Ready:
        if not self._is_watched:
            self._is_watched = True
            self._loop.add_reader(self._descriptor, self._ready, Ready.R)
        if writes := needs != Wait.R:
            self._loop.add_writer(self._descriptor, self._ready, Ready.W)
        self._waiting = getcurrent()
        ready: Ready = step_aside()
        if writes:
            self._loop.remove_writer(self._descriptor)
        return ready

    def _ready(self, ready: Ready) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting.switch(ready)
        else:  # The server has spoken unasked, or hung up. The next statement finds out which.
            self._is_watched = False
            self._loop.remove_reader(self._descriptor)
