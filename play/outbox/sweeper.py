"""Sends jobs to the broker, from a thread of its own, so that no move waits for it. Any number may run."""

import logging
import threading
import time
from datetime import timedelta

from django.db import Error
from django.utils import timezone
from kombu.exceptions import OperationalError

from doors.connections import freshen
from play.models import Job
from play.outbox import watches
from play.outbox.jobs import HANDLERS, queued
from play.outbox.running import renew_claims, run_job

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
SEND_AGAIN_AFTER = timedelta(seconds=10)
JOBS_AT_ONCE = 200


def start() -> None:
    threading.Thread(target=_keep_sweeping, name="sweeper", daemon=True).start()
    watches.start()


def _keep_sweeping() -> None:
    scheduled: dict[str, str] = {}
    while True:
        queued.clear()
        try:
            freshen()
            renew_claims()
            schedule_chores(scheduled)
            sweep()
        except (Error, OperationalError) as error:
            logger.warning("Jobs could not be sent, and will be tried again: %s", type(error).__name__)
            time.sleep(1)
        except Exception:
            logger.exception("The sweeper failed")
        queued.wait(SWEEP_SECONDS)


def schedule_chores(scheduled: dict[str, str]) -> None:
    """A chore's id names its period, so many sweepers make one job."""
    for kind, handler in HANDLERS.items():
        if handler.every:
            job_id = f"{kind}-{time.time() // handler.every.total_seconds():.0f}"
            if scheduled.get(kind) != job_id:
                Job.objects.bulk_create([Job(id=job_id, kind=kind)], ignore_conflicts=True)
                scheduled[kind] = job_id


def sweep() -> None:
    now = timezone.now()
    due = Job.objects.filter(send_at__lte=now)
    jobs = due.order_by("send_at").values_list("pk", "kind")[:JOBS_AT_ONCE]
    for job_id, kind in jobs:
        if due.filter(pk=job_id).update(send_at=now + SEND_AGAIN_AFTER):
            try:
                run_job.apply_async((job_id, kind), retry=False)
            except OperationalError:
                Job.objects.filter(pk=job_id, send_at=now + SEND_AGAIN_AFTER).update(send_at=now)
                raise
    if len(jobs) == JOBS_AT_ONCE:
        queued.set()
