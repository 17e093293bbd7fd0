"""The little that Patterns know of campaigns. `games` is a layer above, so it is read through its log."""

from dataclasses import dataclass

from accounts.models import User
from doors.problems import Missing
from play.models import Log


@dataclass(frozen=True, slots=True)
class Campaign:
    id: str
    name: str
    referee_id: str
    """Its host's id."""


def _campaigns(user: User, **where: str) -> list[Campaign]:
    logs = Log.objects.visible_to(user).filter(campaign__isnull=False, **where).order_by("-pk")
    return [Campaign(*row) for row in logs.values_list("pk", "campaign__name", "campaign__host")]


def campaigns_of(user: User) -> list[Campaign]:
    return _campaigns(user)


def visible_campaign(user: User, campaign_id: str) -> Campaign:
    for campaign in _campaigns(user, pk=campaign_id):
        return campaign
    raise Missing("campaign")
