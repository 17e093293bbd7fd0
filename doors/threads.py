"""Threads for the event loop. Handing work over costs a third of what it does with `run_in_executor`."""

import asyncio
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")
Work = tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]


class Threads:
    def __init__(self, count: int, name: str) -> None:
        self._work: SimpleQueue[Work] = SimpleQueue()
        for number in range(count):
            threading.Thread(target=self._keep_working, name=f"{name}-{number}", daemon=True).start()

    def run(self, function: Callable[..., Result], *arguments: Any) -> asyncio.Future[Result]:
        future = asyncio.get_running_loop().create_future()
        self._work.put((future, function, arguments))
        return future

    def _keep_working(self) -> None:
        while True:
            _work(*self._work.get())


def _work(future: asyncio.Future[Any], function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    settle = outcome(future, function, arguments)
    if not future.get_loop().is_closed():
        future.get_loop().call_soon_threadsafe(settle)


def outcome(
    future: asyncio.Future[Any], function: Callable[..., Any], arguments: tuple[Any, ...]
) -> Callable[[], None]:
    """Does the work. What it returns settles the future, and must be called on the loop."""
    settle: Callable[[Any], None]
    try:
        settle, result = future.set_result, function(*arguments)
    except Exception as error:
        settle, result = future.set_exception, error
    return lambda: None if future.cancelled() else settle(result)
