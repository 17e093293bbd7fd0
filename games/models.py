import secrets

from django.db import models
from django.utils import timezone

from accounts.models import User
from doors.ids import Keyed
from play.models import Log


class Campaigns(models.QuerySet["Campaign"]):
    def visible_to(self, user: User) -> "Campaigns":
        return self.filter(log__readers__user=user)


class Campaign(models.Model):
    """Its id is its log's, and its members are that log's readers."""

    log = models.OneToOneField(Log, models.CASCADE, primary_key=True, related_name="campaign")
    name = models.CharField(max_length=200)
    ruleset = models.CharField(max_length=40)
    host = models.ForeignKey(User, models.PROTECT, related_name="hosted_campaigns")
    created = models.DateTimeField(default=timezone.now)
    alarm = models.BigIntegerField(default=0, help_text="When its deadline is next checked, in Unix time.")

    objects = Campaigns.as_manager()

    def __str__(self) -> str:
        return self.name


def new_code() -> str:
    return secrets.token_hex(12)


class Invitations(models.QuerySet["Invitation"]):
    def visible_to(self, user: User) -> "Invitations":
        return self.filter(campaign__host=user)

    def open(self) -> "Invitations":
        return self.filter(uses_left__gt=0, expires__gt=timezone.now())


class Invitation(Keyed):
    class Role(models.TextChoices):
        PLAYER = "player"
        SPECTATOR = "spectator"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    code = models.CharField(max_length=64, unique=True, default=new_code)
    role = models.CharField(max_length=10, choices=Role)
    seat = models.PositiveSmallIntegerField(null=True, help_text="The seat that it hands over.")
    uses_left = models.PositiveSmallIntegerField()
    expires = models.DateTimeField()

    objects = Invitations.as_manager()

    def __str__(self) -> str:
        return f"Invitation to {self.campaign_id}"
