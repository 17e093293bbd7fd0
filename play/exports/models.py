from django.db import models
from django.utils import timezone

from accounts.models import User
from doors.ids import Keyed
from play.models import Log


class Exports(models.QuerySet["Export"]):
    def visible_to(self, user: User) -> "Exports":
        """Whoever can no longer read a game loses their exports of it too."""
        return self.filter(owner=user, log__readers__user=user)


class Export(Keyed):
    class Status(models.TextChoices):
        PENDING = "pending"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        EXPIRED = "expired"

    owner = models.ForeignKey(User, models.CASCADE, related_name="exports")
    log = models.ForeignKey(Log, models.CASCADE, related_name="exports")
    format = models.CharField(max_length=10)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    progress = models.PositiveSmallIntegerField(default=0)
    tries = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    warnings = models.JSONField(default=list)
    filename = models.CharField(max_length=200)
    size = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField(null=True, db_index=True)

    objects = Exports.as_manager()

    def __str__(self) -> str:
        return f"{self.format} of {self.log_id}"

    @property
    def path(self) -> str:
        """Its file's name in the default storage."""
        return f"exports/{self.id}"
