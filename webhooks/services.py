from typing import Annotated, Literal

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from oauth2_provider.models import AccessToken
from pydantic import AfterValidator, Field, StringConstraints

from accounts.models import User
from accounts.quotas import Quota
from accounts.services import signed_out_everywhere
from doors.problems import Conflict, FieldError, Malformed, Missing
from doors.rates import Rate
from doors.shapes import Id, Shape, storable
from play import reading
from webhooks import addresses, collecting
from webhooks.models import Delivery, Webhook, new_secret

WEBHOOKS = Quota("webhooks", 10, lambda user: user.webhooks.count())
BY_HAND = Rate("test and replayed deliveries", 120, seconds=60)

Topic = Literal["story", "play", "talk", "your_move"]
WebhookFormat = Literal["standard", "discord"]


class WebhookSettings(Shape):
    url: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000), AfterValidator(storable)
    ]
    """A public https address."""
    format: WebhookFormat = "standard"
    campaign: Id | None = None
    """Unless you name one, it follows every campaign that you are in or join."""
    topics: Annotated[list[Topic], Field(min_length=1, max_length=4)] = ["story", "play", "talk", "your_move"]
    my_cards: bool = False
    """Name the cards that only you may know. Otherwise it sees what a spectator sees."""
    active: bool = True


def _columns(user: User, chosen: WebhookSettings) -> dict[str, object]:
    addresses.check(chosen.url)
    if chosen.my_cards and chosen.format == "discord":
        shared = FieldError("my_cards", "Others read a Discord channel, so it is never sent your cards.")
        raise Malformed(f"my_cards: {shared.message}", errors=[shared])
    if chosen.campaign is not None:
        reading.reader("campaign", chosen.campaign, user)
    return chosen.model_dump(exclude={"campaign"}) | {"campaign_id": chosen.campaign}


def own(user: User, application_id: int | None, webhook_id: str) -> Webhook:
    found = Webhook.objects.visible_to(user, application_id).filter(pk=webhook_id).first()
    if found is None:
        raise Missing("webhook")
    return found


def delivery_of(webhook: Webhook, delivery_id: str) -> Delivery:
    found = webhook.deliveries.filter(pk=delivery_id).first()
    if found is None:
        raise Missing("delivery")
    return found


@transaction.atomic
def create(user: User, application_id: int | None, chosen: WebhookSettings) -> Webhook:
    columns = _columns(user, chosen)
    WEBHOOKS.claim(user)
    webhook = Webhook.objects.create(owner=user, application_id=application_id, **columns)
    collecting.start_from_now(webhook)
    return webhook


@transaction.atomic
def change(webhook: Webhook, chosen: WebhookSettings) -> Webhook:
    """What happened while it was off is not sent."""
    row = Webhook.objects.filter(pk=webhook.pk)
    row.update(stopped_because="", failing_since=None, **_columns(webhook.owner, chosen))
    changed = row.get()
    if (changed.active, changed.campaign_id) != (webhook.active, webhook.campaign_id):
        collecting.start_from_now(changed)
    _end_the_rest(webhook)
    return changed


def replace_secret(webhook: Webhook) -> None:
    webhook.secret = new_secret()
    webhook.save(update_fields=["secret"])


def ping(webhook: Webhook) -> Delivery:
    _by_hand(webhook)
    return webhook.deliveries.create(type="ping")


def replay(delivery: Delivery) -> None:
    """It keeps its id, so a receiver that has had it can tell."""
    _by_hand(delivery.webhook)
    delivery.status, delivery.due, delivery.tries = Delivery.Status.PENDING, timezone.now(), 0
    delivery.save(update_fields=["status", "due", "tries"])


def _by_hand(webhook: Webhook) -> None:
    if not webhook.active:
        raise Conflict("This webhook is off. Turn it on first.", code="webhook_is_off")
    BY_HAND.spend(webhook.owner_id)
    _end_the_rest(webhook)


def _end_the_rest(webhook: Webhook) -> None:
    """Its owner may just have mended the receiver."""
    Webhook.objects.filter(pk=webhook.pk, failures__gt=0).update(failures=0, rests_until=timezone.now())


@receiver(signed_out_everywhere)
def _password_changed(user: User, **_: object) -> None:
    user.webhooks.filter(active=True).update(
        active=False, stopped_because="The account's password was changed."
    )


@receiver(post_delete, sender=AccessToken)
def _token_ended(instance: AccessToken, **_: object) -> None:
    """After the commit, since a refresh deletes one token and then makes the next."""
    transaction.on_commit(Webhook.objects.filter(owner=instance.user_id).without_consent().delete)
