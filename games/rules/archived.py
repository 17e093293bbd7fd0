"""A table that came from an archive. Anyone can write one, so nothing in it is trusted."""

from collections.abc import Iterator
from contextlib import contextmanager

from doors.problems import Problem
from games.rules import stand_ins
from games.rules.invariants import broken_invariants
from games.rules.play import Play
from games.rules.state import Table
from games.rules.views import view


def faults(table: Table) -> list[str]:
    """It also raises whatever showing the table to anyone would."""
    for seat in range(len(table.seats)):
        view(table, seat, 0)
    stand_ins.owing(table)
    is_seated = not table.order or set(table.top.waiting_on(table)) <= set(table.order)
    return broken_invariants(table) + ([] if is_seated else ["the table waits for a seat in the session"])


@contextmanager
def distrusted(play: Play) -> Iterator[None]:
    """Refuses a change that fails, or that leaves the table unplayable, so the stored one always opens."""
    try:
        yield
        is_sound = not (play.table.imported_session and faults(play.table))
    except Problem:
        raise
    except Exception:
        is_sound = False
    if not is_sound:
        detail = (
            "This table came from a damaged archive, and cannot go on that way. Make another move, or ask "
            "the host to end the imported session where it stands."
        )
        raise play.refuse("damaged_archive", detail, "table")
    if not play.table.order:
        play.table.imported_session = False
