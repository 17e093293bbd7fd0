from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from doors import receipts
from doors.checkpoints import checkpoint
from doors.models import Receipt, Tally
from play.models import Job
from play.outbox.jobs import job
from play.outbox.watches import watch

DONE_JOBS_KEPT_FOR = timedelta(days=7)

watch(checkpoint)


@job(every=timedelta(hours=1))
def tidy_up() -> None:
    now = timezone.now()
    Receipt.objects.filter(created__lt=now - receipts.KEPT_FOR).delete()
    Job.objects.filter(status=Job.Status.DONE, run_at__lt=now - DONE_JOBS_KEPT_FOR).delete()
    Tally.objects.filter(ends__lt=now.timestamp()).delete()
    SessionStore.clear_expired()


@job()
def answer_the_doctor() -> None:
    """That it is done shows that the sweeper, the broker and a worker are all at work."""
