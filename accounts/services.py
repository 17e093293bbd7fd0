import secrets

from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.dispatch import Signal

from accounts import applications, personal
from accounts.credentials import digest
from accounts.models import Token, User
from accounts.quotas import Quota
from doors.problems import Conflict, FieldError, Forbidden, Malformed, Missing, Unauthenticated
from doors.rates import Rate
from doors.receipts import beforehand

SIGN_UPS = Rate("sign-ups from this address", 60, seconds=3600)

invited = Signal()
"""Sent with `user` and `code`, in the transaction that makes the user. A receiver refuses by raising."""

signed_up = Signal()
"""Sent with `user`, in the same transaction."""

signed_out_everywhere = Signal()
"""Sent with `user`, when whatever the old password set up must stop."""

DEVICES = Quota("devices", 200, lambda user: user.tokens.count())


def sign_up(
    username: str, password: str, invitation: str | None, address: str, email: str | None = None
) -> User:
    if invitation is None and settings.SIGNUP != "open":
        raise Forbidden(
            "This server takes new users by invitation. Send a campaign's invitation code as `invitation`.",
            code="invitation_required",
        )
    beforehand(SIGN_UPS.spend, address)
    user = User(username=User.normalize_username(username), unconfirmed_email=email or "")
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
            signed_up.send(User, user=user)
    except IntegrityError:
        taken = FieldError("username", "That name is taken. Choose another.")
        raise Conflict(taken.message, code="username_taken", errors=[taken]) from None
    return user


def set_password(user: User, password: str, field: str = "password") -> None:
    try:
        validate_password(password, user)
    except ValidationError as invalid:
        raise _malformed(field, invalid) from None
    user.password = beforehand(make_password, password)


def _malformed(field: str, invalid: ValidationError) -> Malformed:
    message = " ".join(invalid.messages)
    return Malformed(f"{field}: {message}", errors=[FieldError(field, message)])


def _authenticate(username: str, password: str, address: str) -> User | None:
    return authenticate(username=username, password=password, address=address)


def log_in(username: str, password: str, device: str, address: str) -> tuple[Token, str]:
    user = beforehand(_authenticate, User.normalize_username(username), password, address)
    if user is None:
        raise Unauthenticated("That name and password do not match.", code="wrong_password")
    return issue_token(user, device)


def confirm_password(user: User, password: str, address: str) -> User:
    """A stolen token or an open browser is not enough to take an account over. Gives the user, fresh."""
    confirmed = beforehand(_authenticate, user.username, password, address)
    if confirmed is None:
        wrong = FieldError("password", "That is not your password.")
        raise Forbidden(wrong.message, code="wrong_password", errors=[wrong])
    return confirmed


@transaction.atomic
def save_password(user: User, keep_device: str | None = None) -> None:
    """After `set_password`, which is too slow for a transaction."""
    user.unconfirmed_email = ""  # Whoever knew the old password may have asked for it.
    user.save(update_fields=["password", "unconfirmed_email"])
    sign_out_everywhere(user, keep_device)


def sign_out_everywhere(user: User, keep_device: str | None = None) -> None:
    """Browsers go too, since a session holds a hash of the password."""
    Token.objects.visible_to(user).exclude(pk=keep_device or "").delete()
    applications.withdraw_all_consent(user)
    signed_out_everywhere.send(User, user=user)


@transaction.atomic
def issue_token(user: User, device: str) -> tuple[Token, str]:
    DEVICES.claim(user)
    secret = f"trionfi_{secrets.token_urlsafe(32)}"
    return Token.objects.create(user=user, name=device, digest=digest(secret)), secret


def revoke_token(user: User, token_id: str) -> None:
    deleted, _ = Token.objects.visible_to(user).filter(pk=token_id).delete()
    if not deleted:
        raise Missing("token")


def make_stand_in() -> User:
    return User.objects.create_user(f"stand-in-{secrets.token_hex(6)}", is_stand_in=True)


@transaction.atomic
def delete_account(user: User) -> None:
    personal.leaving.send(User, user=user)
    user.delete()
