from django.db import models
from django.utils import timezone

from accounts.models import User
from doors.ids import Keyed


class Logs(models.QuerySet["Log"]):
    def visible_to(self, user: User) -> "Logs":
        return self.filter(readers__user=user)


class Log(Keyed):
    """A game in play: its snapshot, which is the truth, and its events, which are the story.

    A move rewrites this row, so none of the columns that it changes has an index.
    """

    kind = models.CharField(max_length=20)
    version = models.PositiveIntegerField(default=0)
    last_event = models.PositiveIntegerField(default=0)
    format = models.PositiveSmallIntegerField()
    snapshot = models.BinaryField()
    roster = models.PositiveIntegerField(default=0, help_text="Raised whenever anyone's access changes.")
    waiting = models.PositiveSmallIntegerField(default=0, help_text="A bit for each seat that is awaited.")
    prompt = models.TextField(blank=True)
    updated = models.DateTimeField(default=timezone.now)

    objects = Logs.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class Reader(Keyed):
    """Someone who may see a log. One with no seat is a spectator."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="readers", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="readings")
    seat = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("log", "user", name="one_reading_each"),
            models.UniqueConstraint("log", "seat", name="one_reader_to_a_seat"),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.log_id}"


class Entry(models.Model):
    """A stored event. Show it only through `play.reading.tell`, which keeps its secret."""

    pk = models.CompositePrimaryKey("log", "number")
    # The write path locks the log's row as it adds entries, so a constraint would only check it again.
    log = models.ForeignKey(Log, models.CASCADE, related_name="entries", db_index=False, db_constraint=False)
    number = models.PositiveIntegerField()
    version = models.PositiveIntegerField()
    type = models.CharField(max_length=60)
    channel = models.CharField(max_length=10)
    seat = models.PositiveSmallIntegerField(null=True)
    text = models.TextField()
    words = models.TextField()
    cards = models.JSONField()
    facts = models.JSONField()
    secret = models.JSONField(null=True)
    character = models.CharField(max_length=64, null=True)  # noqa: DJ001 - null keeps it out of the index
    at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["log", "type", "number"], name="entries_by_type"),
            models.Index(
                fields=["character", "number"],
                name="entries_by_character",
                condition=models.Q(character__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.log_id} #{self.number}"


class Job(Keyed):
    """An outbox row: work for Celery, stored in the transaction that called for it."""

    class Status(models.TextChoices):
        PENDING = "pending"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=60)
    arguments = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    attempts = models.PositiveSmallIntegerField(default=0)
    run_at = models.DateTimeField(default=timezone.now, help_text="It does not start before this.")
    send_at = models.DateTimeField(
        null=True,
        default=timezone.now,
        help_text="When the sweeper sends it, or sends it again. Null once over.",
    )
    error = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["send_at"], name="jobs_to_send", condition=models.Q(send_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"
