"""A new password, for someone who knows the old one or who can read the account's mail."""

from django.contrib.auth.tokens import default_token_generator as codes
from django.db import transaction

from accounts import services
from accounts.models import User
from doors.problems import Malformed
from doors.rates import Rate
from members import mail

REQUESTS = Rate("password resets from this address", 20, seconds=3600)


def change_password(user: User, password: str, keep_device: str | None = None) -> None:
    services.set_password(user, password, "new_password")
    with transaction.atomic():
        services.save_password(user, keep_device)
        if user.email:
            send_password_changed.enqueue(user_id=user.pk)


def request(email: str, address: str) -> None:
    """The job looks the address up, so that neither the reply nor its timing says who has an account."""
    mail.must_be_on()
    REQUESTS.spend(address)
    mail.TO_AN_ADDRESS.spend(email.lower())
    send_reset_codes.enqueue(email=email)


def holder(code: str) -> User:
    user_id, _, proof = code.partition(":")
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not codes.check_token(user, proof):
        raise Malformed("This code is wrong, used or out of date. Ask for another.", code="invalid_code")
    return user


def reset(code: str, password: str) -> User:
    user = holder(code)
    change_password(user, password)
    return user


@mail.mail_job
def send_reset_codes(email: str) -> None:
    for user in User.objects.filter(email__iexact=email, is_active=True):
        code = f"{user.pk}:{codes.make_token(user)}"
        mail.send(user, user.email, "reset", code=code, link=mail.link("/console/new-password/", code=code))


@mail.mail_job
def send_password_changed(user_id: str) -> None:
    if user := User.objects.filter(pk=user_id).exclude(email="").first():
        mail.send(user, user.email, "password_changed", link=mail.link("/console/forgot-password/"))
