"""Work that follows from moves but must cost a move nothing: a thread looks for it every second.

Every web process looks, so a watch claims what it finds with a conditional write.
"""

import logging
import threading
import time
from collections.abc import Callable

from django.db import Error

from doors.connections import freshen

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1

WATCHES: list[Callable[[], None]] = []


def watch(look: Callable[[], None]) -> Callable[[], None]:
    """Declares a watch, in an app's `tasks` module. It only reads and writes the database."""
    WATCHES.append(look)
    return look


def start() -> None:
    threading.Thread(target=_keep_looking, name="watches", daemon=True).start()


def _keep_looking() -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        for look in WATCHES:
            try:
                freshen()
                look()
            except Error as error:
                logger.warning("%s will be tried again: %s", look.__name__, type(error).__name__)
            except Exception:
                logger.exception("%s failed", look.__name__)
