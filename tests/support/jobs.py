from django.utils import timezone

from play.models import Job
from play.outbox.running import run


def run_jobs():
    """Does a worker's job in this process, until nothing is due."""
    while job := Job.objects.filter(status="pending", run_at__lte=timezone.now()).order_by("pk").first():
        run(job.pk)
        job.refresh_from_db()
        assert job.status == "done", f"{job.kind} failed with {job.error}"
