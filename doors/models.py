from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """The first reply to a write that carried an idempotency key."""

    key = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    fingerprint = models.CharField(max_length=64)
    reply = models.BinaryField()
    created = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class Tally(models.Model):
    """What all processes have counted against one rate limit, for one key in one window."""

    key = models.CharField(primary_key=True, max_length=64)
    spent = models.BigIntegerField()
    ends = models.BigIntegerField(help_text="The end of the window, in Unix time.")

    def __str__(self) -> str:
        return self.key


class StoredFile(models.Model):
    """A file of `doors.files.DatabaseStorage`."""

    name = models.CharField(primary_key=True, max_length=255)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name
