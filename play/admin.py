"""The operator sees that a job ran or failed. Its arguments, like snapshots and events, stay hidden."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.decorators import display

from accounts.audit import ReadOnlyAdmin
from play.models import Job
from play.outbox import jobs


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    """A job cannot be deleted, since a table may be waiting for it."""

    list_display = fields = ("kind", "state", "attempts", "run_at", "error", "created")
    list_filter = ("status", "kind")
    ordering = ("-created",)
    actions = ("retry",)
    show_full_result_count = False

    @display(description="Status", ordering="status", label={"failed": "danger", "done": "success"})
    def state(self, job: Job) -> str:
        return job.status

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("play.change_job")

    @admin.action(description="Try the failed ones again", permissions=["retry"])
    def retry(self, request: HttpRequest, chosen: QuerySet[Job]) -> None:
        retried = [job for job in chosen.filter(status=Job.Status.FAILED) if jobs.retry(job.pk)]
        for job in retried:
            self.log_change(request, job, "Tried again.")
        self.message_user(request, f"Jobs sent again: {len(retried)}.")
