"""The worker's side of the outbox."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django.db.models import F, Q
from django.utils import timezone

from doors.connections import freshen
from play.models import Job
from play.outbox.jobs import HANDLERS, Handler

logger = logging.getLogger(__name__)

LONGEST_WAIT = 600
SIGN_OF_LIFE = timedelta(seconds=15)
"""How long a claim holds unless its process renews it."""

_lease_ends: dict[tuple[str, int], datetime] = {}
"""The jobs under way in this process, by id and attempt."""


@shared_task(name="trionfi.run_job", ignore_result=True)
def run_job(job_id: str, kind: str) -> None:
    if handler := HANDLERS.get(kind):  # During an upgrade, a newer worker will know the kind.
        with _or_sent_again(job_id):
            handler.lane.run(job_id, _run_in_a_worker, _owner(job_id, handler))


def _owner(job_id: str, handler: Handler[Any]) -> str | None:
    if handler.owner and (job := Job.objects.filter(pk=job_id).first()):
        return handler.owner(**job.arguments)
    return None


def _run_in_a_worker(job_id: str) -> None:
    with _or_sent_again(job_id):
        run(job_id)


@contextmanager
def _or_sent_again(job_id: str) -> Iterator[None]:
    try:
        freshen()
        yield
    except Exception as error:
        logger.warning("Job %s was cut off, and will be sent again: %s", job_id, type(error).__name__)


def run(job_id: str) -> None:
    job = Job.objects.filter(pk=job_id, send_at__isnull=False).first()
    if job is not None and _claim(job, HANDLERS[job.kind]):
        _attempt(job, HANDLERS[job.kind])


def _claim(job: Job, handler: Handler[Any]) -> bool:
    """While a job runs, `run_at` is when its claim lapses."""
    now = timezone.now()
    free = Job.objects.filter(~Q(send_at=None), pk=job.pk, attempts=job.attempts, run_at__lte=now)
    if handler.attempts is not None and job.attempts >= handler.attempts:
        free.update(status=Job.Status.FAILED, send_at=None, error="Its worker stopped")
        return False
    lapse = now + min(handler.lease, SIGN_OF_LIFE)
    return bool(
        free.update(status=Job.Status.RUNNING, attempts=F("attempts") + 1, run_at=lapse, send_at=lapse)
    )


def renew_claims() -> None:
    """So a long job whose worker dies is run again in seconds, not at the end of its lease."""
    now = timezone.now()
    for (job_id, attempt), lease_end in _lease_ends.copy().items():
        lapse = min(now + SIGN_OF_LIFE, lease_end)
        mine = Job.objects.filter(pk=job_id, attempts=attempt, status=Job.Status.RUNNING)
        if lapse > now and (aging := mine.filter(run_at__lt=lapse - SIGN_OF_LIFE / 3)).exists():
            aging.update(run_at=lapse, send_at=lapse)


def _attempt(job: Job, handler: Handler[Any]) -> None:
    attempt = job.attempts + 1
    mine = Job.objects.filter(pk=job.pk, attempts=attempt)
    _lease_ends[job.pk, attempt] = timezone.now() + handler.lease
    try:
        handler.run(**job.arguments)
    except Exception as error:
        logger.exception("Job %s (%s) failed on attempt %d", job.pk, job.kind, attempt)
        # The operator reads this, and an error's message may quote a hand or a journal.
        cause = type(error).__name__
        if handler.attempts is not None and attempt >= handler.attempts:
            mine.update(status=Job.Status.FAILED, send_at=None, error=cause)
        else:
            again = timezone.now() + timedelta(seconds=min(2 ** min(attempt, 20), LONGEST_WAIT))
            mine.update(status=Job.Status.PENDING, run_at=again, send_at=again, error=cause)
    else:
        mine.update(status=Job.Status.DONE, send_at=None, error="")
    finally:
        _lease_ends.pop((job.pk, attempt), None)
