"""Turns new events into deliveries. It reads the log behind the moves, so that a move does nothing for it."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from doors.writing import writing
from play.inbox import is_awaited
from play.models import Entry, Reader
from webhooks import discord
from webhooks.models import Bookmark, Delivery, Webhook

EVENTS_AT_ONCE = 500
EVENTS_IN_A_DELIVERY = 50
NEW_FOR = timedelta(minutes=1)
"""In a campaign that the owner has just joined, earlier events are history and are not sent."""


def start_from_now(webhook: Webhook) -> None:
    readers = Reader.objects.filter(user=webhook.owner_id, log__kind="campaign")
    if webhook.campaign_id:
        readers = readers.filter(log=webhook.campaign_id)
    webhook.bookmarks.all().delete()
    Bookmark.objects.bulk_create(
        Bookmark(webhook=webhook, log_id=log_id, last_event=last_event, awaited=is_awaited(seat, waiting))
        for log_id, last_event, waiting, seat in readers.values_list(
            "log", "log__last_event", "log__waiting", "seat"
        )
    )


def collect() -> None:
    """One query, when there is nothing new."""
    marks = Bookmark.objects.filter(webhook=OuterRef("pk"), log=OuterRef("log"))
    behind: Any = Webhook.objects.filter(active=True, owner__is_active=True).annotate(
        log=F("owner__readings__log"),
        seat=F("owner__readings__seat"),
        kind=F("owner__readings__log__kind"),
        last_event=F("owner__readings__log__last_event"),
        waiting=F("owner__readings__log__waiting"),
    )
    for webhook in behind.filter(
        Q(campaign=None) | Q(campaign=F("log")),
        kind="campaign",
        last_event__gt=Coalesce(Subquery(marks.values("last_event")), 0),
    ):
        _collect(
            webhook, webhook.log, webhook.seat, webhook.last_event, is_awaited(webhook.seat, webhook.waiting)
        )


def _collect(webhook: Webhook, log_id: str, seat: int | None, last_event: int, awaited: bool) -> None:
    entries = Entry.objects.filter(log=log_id, number__lte=last_event)
    old = entries.filter(at__lt=timezone.now() - NEW_FOR).order_by("-number").values_list("number", flat=True)
    mark, _ = Bookmark.objects.get_or_create(
        webhook=webhook, log_id=log_id, defaults={"last_event": lambda: old.first() or 0}
    )
    new = list(entries.filter(number__gt=mark.last_event).order_by("number")[:EVENTS_AT_ONCE])
    if not new:
        return
    awaited = awaited and new[-1].number == last_event
    wanted = [entry for entry in new if entry.channel in webhook.topics]
    deliveries = [
        Delivery(webhook=webhook, type="campaign.events", log_id=log_id, events=numbers)
        for numbers in _batches(wanted, webhook.format)
    ]
    if "your_move" in webhook.topics and awaited and (not mark.awaited or _came_round_again(new, seat)):
        deliveries.append(Delivery(webhook=webhook, type="campaign.your_move", log_id=log_id))
    with writing():
        unread = Bookmark.objects.filter(pk=mark.pk, last_event=mark.last_event)
        if unread.update(last_event=new[-1].number, awaited=awaited):
            Delivery.objects.bulk_create(deliveries)


def _came_round_again(new: Sequence[Entry], seat: int | None) -> bool:
    """Between two looks, the owner may have moved and been answered."""
    movers = [entry.seat for entry in new if entry.channel != "talk" and entry.seat is not None]
    return seat in movers and movers[-1] != seat


def _batches(entries: Sequence[Entry], format: str) -> Iterator[list[int]]:
    numbers: list[int] = []
    size = 0
    for entry in entries:
        more = discord.length(discord.paragraph(entry.text, entry.words)) + 1 if format == "discord" else 0
        if numbers and (len(numbers) == EVENTS_IN_A_DELIVERY or size + more > discord.TEXT_LENGTH):
            yield numbers
            numbers, size = [], 0
        numbers.append(entry.number)
        size += more
    if numbers:
        yield numbers
