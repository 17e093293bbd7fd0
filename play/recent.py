"""The last move that this process stored in each busy log, so that the next one need not read it back.

What is here may be out of date, and is never shown to anyone. A move that is decided on it counts only if
its conditional write finds the very same snapshot and readers. Otherwise it is decided again on a real load.
"""

import threading
from dataclasses import dataclass
from typing import Any

import zstandard

from play.storage import Position

MOST_LOGS = 256
LARGEST_STATE = 64 * 1024


@dataclass(slots=True)
class Recent:
    position: Position[Any]
    seats: dict[str, int | None]
    """Of the users who have been looked up since its readers last changed."""

    def for_user(self, user_id: str) -> Position[Any] | None:
        if user_id not in self.seats:
            return None
        return _bare(self.position, self.seats[user_id])


def _bare(known: Position[Any], seat: int | None) -> Position[Any]:
    """Without the views that were made of it."""
    place = known.log_id, known.version, known.last_event, known.roster
    return Position(*place, known.state, seat, known.packed, is_from_memory=True)


_logs: dict[tuple[str, str], Recent] = {}
_changing = threading.Lock()


def take(kind: str, log_id: str) -> Recent | None:
    with _changing:
        return _logs.pop((kind, log_id), None)


def keep(kind: str, after: Position[Any], user_id: str, earlier: Recent | None) -> None:
    """After the commit of a move that left the readers alone."""
    if zstandard.frame_content_size(after.packed) > LARGEST_STATE:
        return
    old = earlier.position if earlier else None
    is_next = old and (old.version + 1, old.roster) == (after.version, after.roster)
    seats = earlier.seats if earlier and is_next else {}
    seats[user_id] = after.seat
    with _changing:
        _logs[kind, after.log_id] = Recent(_bare(after, None), seats)
        if len(_logs) > MOST_LOGS:
            del _logs[next(iter(_logs))]
