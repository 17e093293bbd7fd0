"""Deadlines that fire on their own.

A move only pushes the deadline back, in the snapshot. One job for each table wakes at the time last known,
and sleeps again if that has moved, so there is an outbox row for each waiting period and not for each move.
"""

import time
from datetime import UTC, datetime

from doors.problems import Refusal
from doors.writing import writing
from games.models import Campaign
from games.rules import engine
from games.rules.play import SERVER
from games.rules.state import Table
from games.rules.table import deadlines
from games.services import table as tables
from play import storage
from play.outbox.jobs import job
from play.storage import Position
from play.writes import Step, advance


def now() -> int:
    return int(time.time())


def due(table: Table) -> int:
    return table.pace.due if table.pace else 0


def set_alarm(campaign_id: str, when: int) -> None:
    Campaign.objects.filter(pk=campaign_id).update(alarm=when)
    if when:
        check_deadline.enqueue_at(datetime.fromtimestamp(when, UTC), campaign_id=campaign_id, alarm=when)


@job(attempts=None)
def check_deadline(campaign_id: str, alarm: int) -> None:
    """A second run, or an alarm that an earlier one has replaced, does nothing."""

    def decide(before: Position[Table]) -> Step[Table] | None:
        if not 0 < due(before.state) <= now():
            return None
        try:
            outcome = engine.change(before.state, SERVER, tables.RNG, deadlines.lapse)
        except Refusal:
            outcome = engine.change(before.state, SERVER, tables.RNG, deadlines.pause)
        return tables.step(before, outcome)

    with writing():
        storage.lock(campaign_id)
        if Campaign.objects.filter(pk=campaign_id, alarm=alarm).exists():
            set_alarm(campaign_id, due(advance(tables.TABLE, campaign_id, None, decide).state))
