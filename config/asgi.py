import asyncio
import gc
import os
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib import import_module

import django
from django.conf import settings

from config import celery

django.setup()

from doors.postgres import lifeline  # noqa: E402
from doors.server import Server  # noqa: E402
from play.outbox import sweeper  # noqa: E402
from play.streams.hub import hub  # noqa: E402


def _before_stopping(act: Callable[[], None]) -> None:
    """The web server waits for every reply before it reports a shutdown, and a stream never ends."""
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        stop = signal.getsignal(number)
        if callable(stop):
            signal.signal(number, lambda *given, stop=stop: (loop.call_soon_threadsafe(act), stop(*given)))


@asynccontextmanager
async def _lifespan() -> AsyncIterator[None]:
    _before_stopping(hub.close)
    lifeline.start()
    sweeper.start()
    if "_TRIONFI_NO_WORKER" not in os.environ:
        celery.work_in_a_thread()
    # A move makes thousands of short-lived objects and no cycles, and what start-up made never dies.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    async with hub.running():
        yield


import_module(settings.ROOT_URLCONF)
application = Server(settings.REQUEST_THREADS, _lifespan)
