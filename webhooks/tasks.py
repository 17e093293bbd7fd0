from datetime import timedelta

from django.utils import timezone

from doors.prepared import fetch_one
from play.outbox.jobs import job
from play.outbox.watches import watch
from webhooks import collecting, sending
from webhooks.models import Delivery

KEPT_FOR = timedelta(days=14)

_ANY = "SELECT 1 FROM webhooks_webhook WHERE active LIMIT 1"


@watch
def look_for_deliveries() -> None:
    if fetch_one(_ANY, ()):  # Building the other two queries takes as long as a move.
        collecting.collect()
        sending.dispatch()


@job(every=timedelta(hours=1), lease=timedelta(minutes=5))
def forget_old_deliveries() -> None:
    Delivery.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
