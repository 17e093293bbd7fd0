"""Work for Celery is a row first. It is sent until it is done, so every job must be safe to run twice."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Generic, ParamSpec

from django.db import transaction
from django.utils import timezone

from play.models import Job

Arguments = ParamSpec("Arguments")

HANDLERS: dict[str, "Handler[Any]"] = {}

queued = threading.Event()
"""Set when the sweeper has something to send."""


class Lane:
    """A share of a worker's threads, so that slow jobs of one sort cannot hold up another."""

    def __init__(self, width: int) -> None:
        self.width = width
        self._lock = threading.Lock()
        self._busy = 0
        self._waiting: dict[str, None] = {}

    def run(self, job_id: str, work: Callable[[str], None]) -> None:
        """If the lane is full, it returns at once, and a thread that is in the lane takes the job next.

        `work` must not raise.
        """
        with self._lock:
            self._waiting[job_id] = None
            if self._busy == self.width:
                return
            self._busy += 1
        while job_id := self._take_or_leave():
            work(job_id)

    def _take_or_leave(self) -> str:
        with self._lock:
            if job_id := next(iter(self._waiting), ""):
                del self._waiting[job_id]
            else:
                self._busy -= 1
            return job_id


PLAY, EXPORTS, MAIL, DELIVERIES, SLOW_DELIVERIES = _LANES = Lane(4), Lane(2), Lane(1), Lane(6), Lane(2)
THREADS = sum(lane.width for lane in _LANES) + 1


@dataclass
class Handler(Generic[Arguments]):
    run: Callable[Arguments, None]
    lane: Lane
    attempts: int | None
    lease: timedelta
    every: timedelta | None
    kind: str = field(init=False)

    def __post_init__(self) -> None:
        self.kind = self.run.__name__
        HANDLERS[self.kind] = self

    def enqueue(self, *_: Arguments.args, **arguments: Arguments.kwargs) -> Job:
        """Call it in the transaction that needs the work done, with JSON values as keywords."""
        return self.enqueue_at(timezone.now(), *_, **arguments)

    def enqueue_at(self, when: datetime, /, *_: Arguments.args, **arguments: Arguments.kwargs) -> Job:
        transaction.on_commit(queued.set)
        return Job.objects.create(kind=self.kind, arguments=arguments, run_at=when, send_at=when)


def job(
    lane: Lane = PLAY,
    *,
    attempts: int | None = 8,
    lease: timedelta = timedelta(seconds=15),
    every: timedelta | None = None,
) -> Callable[[Callable[Arguments, None]], Handler[Arguments]]:
    """Declares a job, in an app's `tasks` module.

    It is tried again after an error, up to `attempts` times (None never gives up), and also if its worker
    dies or it has run for longer than `lease`. With `every`, the sweeper enqueues it that often.
    """
    return lambda run: Handler(run, lane, attempts, lease, every)


def retry(job_id: str) -> bool:
    now = timezone.now()
    transaction.on_commit(queued.set)
    failed = Job.objects.filter(pk=job_id, status=Job.Status.FAILED)
    return bool(failed.update(status=Job.Status.PENDING, attempts=0, run_at=now, send_at=now))
