"""The little that Patterns know of campaigns. `games` is a layer above, so a setting names the way to it."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string

from accounts.models import User
from doors.problems import Missing


@dataclass(frozen=True, slots=True)
class Campaign:
    id: str
    name: str
    referee_id: str
    """Its host's id."""


def _campaigns(user: User, campaign_id: str | None = None) -> list[Campaign]:
    return [Campaign(*row) for row in import_string(settings.FIND_CAMPAIGNS)(user, campaign_id)]


def campaigns_of(user: User) -> list[Campaign]:
    return _campaigns(user)


def visible_campaign(user: User, campaign_id: str) -> Campaign:
    for campaign in _campaigns(user, campaign_id):
        return campaign
    raise Missing("campaign")
