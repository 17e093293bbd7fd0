"""The operator sees that a job ran or failed. Its arguments, like snapshots and events, stay hidden."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from play.models import Job
from play.outbox import jobs


@admin.register(Job)
class JobAdmin(ModelAdmin):
    list_display = fields = ("kind", "status", "attempts", "run_at", "error", "created")
    list_filter = ("status",)
    ordering = ("-created",)
    actions = ("retry",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        """A table may be waiting for it."""
        return False

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("play.change_job")

    @admin.action(description="Try the failed ones again", permissions=["retry"])
    def retry(self, request: HttpRequest, chosen: QuerySet[Job]) -> None:
        self.message_user(request, f"Jobs sent again: {sum(jobs.retry(job.pk) for job in chosen)}.")
