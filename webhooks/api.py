from dataclasses import dataclass
from datetime import datetime
from typing import Literal, cast

import msgspec

from accounts.credentials import application_of
from accounts.models import User
from doors.operations import Call, operation
from doors.pages import PAGE_SIZE, After, Limit, Page, page
from doors.problems import Forbidden, Missing
from doors.shapes import Id
from webhooks import payloads, services
from webhooks.models import Delivery, Webhook
from webhooks.payloads import MessageType, WebhookMessage
from webhooks.sending import DeliveryAttempt
from webhooks.services import Topic, WebhookFormat, WebhookSettings

DeliveryStatus = Literal["pending", "delivered", "failed"]


@dataclass(slots=True)
class WebhookView:
    id: str
    url: str
    format: WebhookFormat
    campaign: str | None
    topics: list[Topic]
    my_cards: bool
    active: bool
    stopped_because: str | None
    """Why the server turned it off."""
    failing_since: datetime | None
    created: datetime
    secret: str | None
    """For checking signatures. Given only when it is made."""


@dataclass(slots=True)
class DeliveryView:
    id: str
    """Also the `webhook-id` header, which is the same in every attempt."""
    type: MessageType
    campaign: str | None
    status: DeliveryStatus
    created: datetime
    next_attempt: datetime | None
    """It is not tried before this."""
    attempts: list[DeliveryAttempt]


def shown(row: Webhook, secret: str | None = None) -> WebhookView:
    return WebhookView(
        id=row.id,
        url=row.url,
        format=cast(WebhookFormat, row.format),
        campaign=row.campaign_id,
        topics=row.topics,
        my_cards=row.my_cards,
        active=row.active,
        stopped_because=row.stopped_because or None,
        failing_since=row.failing_since,
        created=row.created,
        secret=secret,
    )


def logged(row: Delivery) -> DeliveryView:
    return DeliveryView(
        id=row.id,
        type=cast(MessageType, row.type),
        campaign=row.log_id,
        status=cast(DeliveryStatus, row.status),
        created=row.created,
        next_attempt=row.due,
        attempts=msgspec.convert(row.attempts, list[DeliveryAttempt]),
    )


def _application(call: Call) -> int | None:
    if call.credential and "read" not in call.credential.scopes:
        raise Forbidden("A webhook reads games, so it takes the `read` scope too.", code="insufficient_scope")
    return application_of(call.credential)


def _own(user: User, call: Call, webhook: str) -> Webhook:
    return services.own(user, _application(call), webhook)


@operation("POST", "/webhooks", status=201, sealed=True)
def create_webhook(user: User, call: Call, body: WebhookSettings) -> WebhookView:
    """Have what happens in the caller's campaigns posted to an address, from now on."""
    made = services.create(user, _application(call), body)
    return shown(made, made.secret)


@operation("GET", "/webhooks", scope="manage")
def webhooks(user: User, call: Call, after: After = None, limit: Limit = PAGE_SIZE) -> Page[WebhookView]:
    """The caller's webhooks. An application sees only those that it made."""
    return page(Webhook.objects.visible_to(user, _application(call)), shown, after, limit)


@operation("GET", "/webhooks/{webhook}", scope="manage")
def webhook(user: User, call: Call, webhook: Id) -> WebhookView:
    """A webhook, and whether it is working."""
    return shown(_own(user, call, webhook))


@operation("PUT", "/webhooks/{webhook}", sealed=True)
def update_webhook(user: User, call: Call, webhook: Id, body: WebhookSettings) -> WebhookView:
    """Replace a webhook's settings, or turn it on or off."""
    return shown(services.change(_own(user, call, webhook), body))


@operation("DELETE", "/webhooks/{webhook}")
def delete_webhook(user: User, call: Call, webhook: Id) -> None:
    """Delete a webhook and its log."""
    _own(user, call, webhook).delete()


@operation("POST", "/webhooks/{webhook}/secret", sealed=True)
def replace_webhook_secret(user: User, call: Call, webhook: Id) -> WebhookView:
    """Sign with a new secret from now on. What the receiver refuses meanwhile is tried again."""
    found = _own(user, call, webhook)
    services.replace_secret(found)
    return shown(found, found.secret)


@operation("POST", "/webhooks/{webhook}/ping", status=202)
def ping_webhook(user: User, call: Call, webhook: Id) -> DeliveryView:
    """Send a test message."""
    return logged(services.ping(_own(user, call, webhook)))


@operation("GET", "/webhooks/{webhook}/deliveries", scope="manage")
def webhook_deliveries(
    user: User, call: Call, webhook: Id, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[DeliveryView]:
    """The last 14 days' deliveries, newest first, with their attempts."""
    return page(_own(user, call, webhook).deliveries.all(), logged, after, limit)


@operation("GET", "/webhooks/{webhook}/deliveries/{delivery}/message", scope="manage")
def webhook_message(user: User, call: Call, webhook: Id, delivery: Id) -> WebhookMessage:
    """What a delivery says, in the standard format."""
    message = payloads.message(services.delivery_of(_own(user, call, webhook), delivery))
    if message is None:
        raise Missing("campaign")
    return message


@operation("POST", "/webhooks/{webhook}/deliveries/{delivery}/replay", status=202)
def replay_delivery(user: User, call: Call, webhook: Id, delivery: Id) -> DeliveryView:
    """Send a delivery again, with the same `webhook-id`."""
    found = services.delivery_of(_own(user, call, webhook), delivery)
    services.replay(found)
    return logged(found)
