from datetime import timedelta

from django.db.models import F
from django.db.models.functions import Coalesce

from games.chronicle import index
from games.models import Campaign
from play.outbox.jobs import EXPORTS, job


@job(EXPORTS, lease=timedelta(minutes=5), every=timedelta(minutes=5))
def index_chronicles() -> None:
    """So that no reader has more than a batch to catch up on."""
    unread = F("log__last_event") - Coalesce("bookmark__through", 0)
    behind = Campaign.objects.alias(unread=unread).filter(unread__gt=index.EVENTS_AT_ONCE)
    for campaign in behind.select_related("log", "bookmark").defer("log__snapshot"):
        index.catch_up(campaign)
