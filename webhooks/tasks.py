from datetime import timedelta

from django.utils import timezone

from play.outbox.jobs import job
from play.outbox.watches import watch
from webhooks import collecting, sending
from webhooks.models import Delivery

KEPT_FOR = timedelta(days=14)


@watch
def look_for_deliveries() -> None:
    collecting.collect()
    sending.dispatch()


@job(every=timedelta(hours=1), lease=timedelta(minutes=5))
def forget_old_deliveries() -> None:
    Delivery.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
