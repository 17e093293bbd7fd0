"""An address counts only once its owner has confirmed it."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.dispatch import receiver

from accounts.models import User
from accounts.services import signed_up
from doors.problems import Malformed
from doors.rates import Rate
from members import mail

CODE_LASTS = timedelta(days=3)
CLAIMS = Rate("changes of email address", 10, seconds=3600)


def _signer(user: User) -> signing.TimestampSigner:
    """A code is good only while its address is the one that waits to be confirmed."""
    return signing.TimestampSigner(salt=f"{__name__} {user.unconfirmed_email}")


def claim(user: User, address: str | None) -> None:
    if address is not None:
        mail.must_be_on()
        CLAIMS.spend(user.pk)
        mail.TO_AN_ADDRESS.spend(address.lower())
    with transaction.atomic():
        if address is None:
            _replace(user, "")
        else:
            user.unconfirmed_email = address
            user.save(update_fields=["unconfirmed_email"])
            send_confirmation.enqueue(user_id=user.pk)


@receiver(signed_up)
def _signed_up(user: User, **_: object) -> None:
    if user.unconfirmed_email and settings.SENDS_MAIL:
        mail.TO_AN_ADDRESS.spend(user.unconfirmed_email.lower())
        send_confirmation.enqueue(user_id=user.pk)


def claimant(code: str) -> User:
    user = (
        User.objects.filter(pk=code.partition(":")[0], is_active=True).exclude(unconfirmed_email="").first()
    )
    try:
        if user and _signer(user).unsign(code, max_age=CODE_LASTS):
            return user
    except signing.BadSignature:
        pass
    raise Malformed("This code is wrong, used or out of date. Ask for another.", code="invalid_code")


@transaction.atomic
def confirm(code: str) -> None:
    user = claimant(code)
    _replace(user, user.unconfirmed_email)


def _replace(user: User, address: str) -> None:
    if user.email and user.email != address:
        send_email_changed.enqueue(user_id=user.pk, to=user.email)
    user.email, user.unconfirmed_email = address, ""
    user.save(update_fields=["email", "unconfirmed_email"])


@mail.mail_job
def send_confirmation(user_id: str) -> None:
    if user := User.objects.filter(pk=user_id).exclude(unconfirmed_email="").first():
        code = _signer(user).sign(user.pk)
        link = mail.link("/console/confirm-email/", code=code)
        mail.send(user, user.unconfirmed_email, "confirm", code=code, link=link)


@mail.mail_job
def send_email_changed(user_id: str, to: str) -> None:
    if user := User.objects.filter(pk=user_id).first():
        mail.send(user, to, "email_changed")
