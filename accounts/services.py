import secrets

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.dispatch import Signal

from accounts.credentials import digest
from accounts.models import Token, User
from doors.problems import Conflict, FieldError, Forbidden, Malformed, Missing, Unauthenticated
from doors.rates import Rate

SIGN_UPS = Rate("sign-ups from this address", 60, seconds=3600)

invited = Signal()
"""Sent with `user` and `code`, in the transaction that makes the user. A receiver refuses by raising."""


def sign_up(username: str, password: str, invitation: str | None, address: str) -> User:
    if invitation is None and settings.SIGNUP != "open":
        raise Forbidden(
            "This server takes new users by invitation. Send a campaign's invitation code as `invitation`.",
            code="invitation_required",
        )
    SIGN_UPS.spend(address)
    user = User(username=User.normalize_username(username))
    try:
        User.username_validator(user.username)
    except ValidationError as invalid:
        raise _malformed("username", invalid) from None
    set_password(user, password)
    try:
        with transaction.atomic():
            user.save(force_insert=True)
            if invitation is not None:
                invited.send(User, user=user, code=invitation)
    except IntegrityError:
        taken = FieldError("username", "That name is taken. Choose another.")
        raise Conflict(taken.message, code="username_taken", errors=[taken]) from None
    return user


def set_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as invalid:
        raise _malformed("password", invalid) from None
    user.set_password(password)


def _malformed(field: str, invalid: ValidationError) -> Malformed:
    message = " ".join(invalid.messages)
    return Malformed(f"{field}: {message}", errors=[FieldError(field, message)])


def log_in(username: str, password: str, device: str, address: str) -> tuple[Token, str]:
    user = authenticate(username=User.normalize_username(username), password=password, address=address)
    if user is None:
        raise Unauthenticated("That name and password do not match.", code="wrong_password")
    return issue_token(user, device)


def issue_token(user: User, device: str) -> tuple[Token, str]:
    secret = f"trionfi_{secrets.token_urlsafe(32)}"
    return Token.objects.create(user=user, name=device, digest=digest(secret)), secret


def revoke_token(user: User, token_id: str) -> None:
    deleted, _ = Token.objects.visible_to(user).filter(pk=token_id).delete()
    if not deleted:
        raise Missing("token")


def make_stand_in() -> User:
    return User.objects.create_user(f"stand-in-{secrets.token_hex(6)}", is_stand_in=True)
