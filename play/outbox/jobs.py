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
    """A share of a worker's threads, so that slow jobs of one sort cannot hold up another.

    Where jobs have owners, one owner holds at most a third of the lane, or one thread of a narrow lane.
    """

    def __init__(self, width: int) -> None:
        self.width = width
        self._lock = threading.Lock()
        self._running: list[str | None] = []
        self._waiting: dict[str, str | None] = {}

    def run(self, job_id: str, work: Callable[[str], None], owner: str | None = None) -> None:
        """If there is no room, it returns at once, and a thread that is in the lane takes the job later.

        `work` must not raise.
        """
        with self._lock:
            self._waiting[job_id] = owner
            taken = self._take()
        while taken:
            job_id, owner = taken
            work(job_id)
            with self._lock:
                self._running.remove(owner)
                taken = self._take()

    def _take(self) -> tuple[str, str | None] | None:
        if len(self._running) < self.width:
            for job_id, owner in self._waiting.items():
                if owner is None or self._running.count(owner) < max(1, self.width // 3):
                    self._running.append(self._waiting.pop(job_id))
                    return job_id, owner
        return None


PLAY, EXPORTS, MAIL, DELIVERIES, SLOW_DELIVERIES = _LANES = Lane(4), Lane(2), Lane(1), Lane(6), Lane(2)
THREADS = sum(lane.width for lane in _LANES) + 1


@dataclass
class Handler(Generic[Arguments]):
    run: Callable[Arguments, None]
    lane: Lane
    attempts: int | None
    lease: timedelta
    every: timedelta | None
    owner: Callable[Arguments, str | None] | None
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
    owner: Callable[..., str | None] | None = None,
) -> Callable[[Callable[Arguments, None]], Handler[Arguments]]:
    """Declares a job, in an app's `tasks` module.

    It is tried again after an error, up to `attempts` times (None never gives up), and also if its worker
    dies or it has run for longer than `lease`. With `every`, the sweeper enqueues it that often. `owner`
    takes the job's arguments and says whose it is, so that the lane is shared fairly.
    """
    return lambda run: Handler(run, lane, attempts, lease, every, owner)


def retry(job_id: str) -> bool:
    now = timezone.now()
    transaction.on_commit(queued.set)
    failed = Job.objects.filter(pk=job_id, status=Job.Status.FAILED)
    return bool(failed.update(status=Job.Status.PENDING, attempts=0, run_at=now, send_at=now))
