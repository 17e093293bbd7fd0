"""One sender at a time works for a webhook, oldest delivery first.

A receiver that failed or was slow last time is served from a lane of its own, so it holds up no other.
"""

import time
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from django.db.models import F
from django.utils import timezone

from doors.writing import writing
from play.outbox.jobs import DELIVERIES, SLOW_DELIVERIES, job
from webhooks import payloads
from webhooks.models import Delivery, Webhook

RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (1 / 12, 1, 5, 30, 120, 300, 600, 1440)]
LONGEST_REST = timedelta(hours=1)
GIVEN_UP_AFTER = timedelta(days=3)
LEASE = timedelta(minutes=1)
SLOW_SECONDS = 2
ATTEMPTS_KEPT = 20


@dataclass(slots=True)
class DeliveryAttempt:
    at: datetime
    status: int | None
    """The receiver's HTTP status. Null if it gave none."""
    error: str | None
    milliseconds: int


def dispatch() -> None:
    """The lease is taken here, so a sender that dies is replaced when it ends."""
    now = timezone.now()
    free = Webhook.objects.filter(active=True, owner__is_active=True, rests_until__lte=now)
    owed = free.filter(pk__in=Delivery.objects.filter(due__lte=now).values("webhook"))
    for webhook_id, is_slow in owed.values_list("pk", "is_slow"):
        with writing():
            if Webhook.objects.filter(pk=webhook_id, rests_until__lte=now).update(rests_until=now + LEASE):
                sender = send_slow_webhook if is_slow else send_webhook
                sender.enqueue(webhook_id=webhook_id, lease=(now + LEASE).isoformat())


def _owner(webhook_id: str, lease: str) -> str | None:
    return Webhook.objects.filter(pk=webhook_id).values_list("owner", flat=True).first()


@job(DELIVERIES, attempts=1, lease=LEASE, owner=_owner)
def send_webhook(webhook_id: str, lease: str) -> None:
    _send(webhook_id, lease)


@job(SLOW_DELIVERIES, attempts=1, lease=LEASE, owner=_owner)
def send_slow_webhook(webhook_id: str, lease: str) -> None:
    _send(webhook_id, lease)


def _send(webhook_id: str, lease: str) -> None:
    webhooks, renewed = Webhook.objects.filter(pk=webhook_id), timezone.now() + LEASE
    if not webhooks.filter(rests_until=lease).update(rests_until=renewed):
        return
    webhooks.without_consent().delete()
    owed = Delivery.objects.filter(webhook=webhook_id, webhook__active=True).select_related("webhook")
    started, rest = time.monotonic(), timedelta()
    while not rest and time.monotonic() - started < SLOW_SECONDS:
        if (delivery := owed.filter(due__lte=timezone.now()).order_by("pk").first()) is None:
            break
        rest = _attempt(delivery)
    webhooks.filter(rests_until=renewed).update(rests_until=timezone.now() + rest)


def _attempt(delivery: Delivery) -> timedelta:
    """Gives how long the receiver is to be left alone."""
    from webhooks import transport  # requests is slow to import, and most servers never need it.

    webhook, body = delivery.webhook, payloads.body(delivery)
    if body is None:
        delivery.delete()
        return timedelta()
    attempt, started, asked = DeliveryAttempt(timezone.now(), None, None, 0), time.monotonic(), ""
    try:
        reply = transport.post(webhook.url, webhook.secret, delivery.pk, body)
        attempt.status, asked = reply.status_code, reply.headers.get("Retry-After", "")
        if not 200 <= reply.status_code < 300:
            attempt.error = f"It answered {reply.status_code}."
    except transport.Undelivered as failure:
        attempt.error = str(failure)
    attempt.milliseconds = round((time.monotonic() - started) * 1000)
    with writing():
        rest = _judge_receiver(webhook, attempt, asked)
        _record(delivery, attempt)
    return rest


def _judge_receiver(webhook: Webhook, attempt: DeliveryAttempt, retry_after: str) -> timedelta:
    row = Webhook.objects.filter(pk=webhook.pk)
    if attempt.error is None:
        is_slow = attempt.milliseconds > SLOW_SECONDS * 1000
        if webhook.failures or webhook.is_slow != is_slow:
            row.update(failures=0, failing_since=None, is_slow=is_slow)
        return timedelta()
    since = webhook.failing_since or attempt.at
    row.update(failures=F("failures") + 1, failing_since=since, is_slow=True)
    if attempt.status == 410:
        row.update(active=False, stopped_because="Its receiver answered 410 Gone.")
    elif attempt.at - since > GIVEN_UP_AFTER:
        row.update(active=False, stopped_because=f"It failed for {GIVEN_UP_AFTER.days} days.")
    is_seconds = retry_after.isascii() and retry_after.isdecimal() and len(retry_after) < 9
    seconds = max(int(retry_after), 1) if is_seconds else 5 * 2 ** min(webhook.failures, 10)
    return min(timedelta(seconds=seconds), LONGEST_REST)


def _record(delivery: Delivery, attempt: DeliveryAttempt) -> None:
    status, due, tries = Delivery.Status.PENDING, None, delivery.tries + 1
    if attempt.error is None:
        status = Delivery.Status.DELIVERED
    elif attempt.status == 429:
        due, tries = attempt.at, delivery.tries  # Discord asks for a pause. The story keeps its order.
    elif delivery.tries < len(RETRY_AFTER):
        due = attempt.at + RETRY_AFTER[delivery.tries]
    else:
        status = Delivery.Status.FAILED
    attempts = [*delivery.attempts, msgspec.to_builtins(attempt)][-ATTEMPTS_KEPT:]
    Delivery.objects.filter(pk=delivery.pk).update(status=status, due=due, tries=tries, attempts=attempts)
