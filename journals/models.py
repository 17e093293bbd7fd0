"""None of these is in the operator's admin: a journal is private."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from doors.ids import Keyed
from play.models import Log


class Journals(models.QuerySet["Journal"]):
    def visible_to(self, user: User) -> "Journals":
        return self.filter(owner=user)


class Journal(models.Model):
    """Its id is its log's, whose snapshot is the quest."""

    log = models.OneToOneField(Log, models.CASCADE, primary_key=True, related_name="journal")
    owner = models.ForeignKey(User, models.CASCADE, related_name="journals")
    title = models.CharField(max_length=200)
    link = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001 - nulls need not be unique
    created = models.DateTimeField(default=timezone.now)

    objects = Journals.as_manager()

    def __str__(self) -> str:
        return f"journal {self.pk}"


class Revision(Keyed):
    """A version of an entry, or words that were meant to be one."""

    class Kind(models.TextChoices):
        SAVED = "saved"
        REFUSED = "refused"
        DRAFT = "draft"

    journal = models.ForeignKey(Journal, models.CASCADE, related_name="revisions")
    entry = models.CharField(max_length=20)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SAVED)
    number = models.PositiveIntegerField(null=True)
    title = models.CharField(max_length=200, blank=True)
    text = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.entry} of {self.journal_id}"


class Draft(Keyed):
    journal = models.ForeignKey(Journal, models.CASCADE, related_name="drafts", db_index=False)
    entry = models.CharField(max_length=20)
    number = models.PositiveIntegerField(default=0, help_text="Raised by each save.")
    text = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("journal", "entry", name="one_draft_to_an_entry")]

    def __str__(self) -> str:
        return f"draft of {self.entry} of {self.journal_id}"
