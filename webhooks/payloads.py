"""What a delivery says. Its events come through `tell`, as a spectator's unless the owner chose otherwise."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, cast

from doors import wire
from play.kinds import KINDS
from play.models import Entry, Reader
from play.reading import LogEvent, Recorded, tell
from webhooks import discord
from webhooks.models import Delivery

MessageType = Literal["campaign.events", "campaign.your_move", "ping"]


@dataclass(slots=True)
class WebhookData:
    user: str
    """The id of the webhook's owner."""
    campaign: str | None = None
    title: str | None = None
    prompt: str | None = None
    """For `campaign.your_move`: what the table is waiting for as the message is sent."""
    events: list[LogEvent] = field(default_factory=list)


@dataclass(slots=True)
class WebhookMessage:
    type: MessageType
    timestamp: datetime
    data: WebhookData


def message(delivery: Delivery) -> WebhookMessage | None:
    """None if its owner has left the campaign."""
    webhook = delivery.webhook
    data = WebhookData(webhook.owner_id)
    if delivery.log_id is not None:
        readers = Reader.objects.filter(log=delivery.log_id, user=webhook.owner_id)
        if (reader := readers.values("seat", "log__prompt").first()) is None:
            return None
        data.campaign = delivery.log_id
        data.title = KINDS["campaign"].titles([delivery.log_id]).get(delivery.log_id, "")
        if delivery.type == "campaign.your_move":
            data.prompt = reader["log__prompt"]
        entries = Entry.objects.filter(log=delivery.log_id, number__in=delivery.events).order_by("number")
        data.events = [
            tell(Recorded.of(entry), reader["seat"] if webhook.my_cards else None) for entry in entries
        ]
    return WebhookMessage(cast(MessageType, delivery.type), delivery.created, data)


def body(delivery: Delivery) -> bytes | None:
    told = message(delivery)
    if told is None or delivery.webhook.format == "standard":
        return None if told is None else wire.encode(told)
    if told.type == "ping":
        return wire.encode(discord.post("Trionfi", "This webhook works."))
    if told.type == "campaign.your_move":
        text = discord.plain(f"It is {delivery.webhook.owner.username}'s move. {told.data.prompt}")
    else:
        text = "\n".join(discord.paragraph(event.text, event.words) for event in told.data.events)
    return wire.encode(discord.post(told.data.title or "", text))
