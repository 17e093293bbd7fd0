import base64
import secrets
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Exists, OuterRef
from django.utils import timezone
from oauth2_provider.models import AccessToken

from accounts.models import User
from doors.ids import Keyed
from play.models import Log


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


class Webhooks(models.QuerySet["Webhook"]):
    def visible_to(self, user: User, application_id: int | None = None) -> "Webhooks":
        """An application sees only those that it made: a Discord address is itself a secret."""
        mine = self.filter(owner=user)
        return mine if application_id is None else mine.filter(application=application_id)

    def without_consent(self) -> "Webhooks":
        tokens = AccessToken.objects.filter(user=OuterRef("owner"), application=OuterRef("application"))
        return self.filter(~Exists(tokens), application__isnull=False)


class Webhook(Keyed):
    owner = models.ForeignKey(User, models.CASCADE, related_name="webhooks")
    application = models.ForeignKey(
        "oauth2_provider.Application", models.CASCADE, null=True, related_name="+"
    )
    url = models.TextField()
    secret = models.CharField(max_length=64, default=new_secret)
    format = models.CharField(max_length=10)
    campaign = models.ForeignKey(Log, models.CASCADE, null=True, related_name="+", help_text="Null for all.")
    topics = models.JSONField()
    my_cards = models.BooleanField()
    active = models.BooleanField(default=True)
    stopped_because = models.CharField(max_length=200, blank=True)
    created = models.DateTimeField(default=timezone.now)

    failures = models.PositiveIntegerField(default=0, help_text="Attempts that have failed in a row.")
    failing_since = models.DateTimeField(null=True)
    is_slow = models.BooleanField(default=False, help_text="Its last attempt failed, or took long.")
    rests_until = models.DateTimeField(
        default=timezone.now, help_text="The end of a sender's lease, or of the pause after a failure."
    )

    objects = Webhooks.as_manager()

    def __str__(self) -> str:
        return urlsplit(self.url).hostname or ""


class Bookmark(models.Model):
    """How far a webhook has read one campaign's log."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="bookmarks", db_index=False)
    log = models.ForeignKey(Log, models.CASCADE, related_name="+")
    last_event = models.PositiveIntegerField()
    awaited = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("webhook", "log", name="one_bookmark_to_a_log")]

    def __str__(self) -> str:
        return f"{self.webhook_id} at {self.log_id} #{self.last_event}"


class Delivery(Keyed):
    """It names its events and holds no text, so each attempt shows what the owner may see by then."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    type = models.CharField(max_length=20)
    log = models.ForeignKey(Log, models.CASCADE, null=True, related_name="+")
    events = models.JSONField(default=list)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    due = models.DateTimeField(null=True, default=timezone.now, help_text="Null once it is over.")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Since it was made or replayed.")
    attempts = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["webhook", "id"], name="deliveries_of_a_webhook"),
            models.Index(
                fields=["webhook", "due"], name="deliveries_due", condition=models.Q(due__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.id}"
