"""Who is calling. Nothing is cached, so a revoked token fails on its next use."""

import hashlib
import secrets
from datetime import UTC

from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import Signal, receiver
from django.http import HttpRequest
from django.utils import timezone
from oauth2_provider.models import AccessToken

from accounts.models import Token, User
from doors.operations import Credential
from doors.prepared import fetch_one
from doors.problems import Unauthenticated

access_changed = Signal()
"""Sent with `user_id`, inside the transaction that may have ended one of that user's credentials."""

_LOADED = [field.attname for field in User._meta.fields if field.name in ("id", "username")]
"""In the model's order, which `from_db` assumes. Any other field is fetched when it is first read."""
_HOLDER = f"""
    SELECT token.id, {", ".join(f"holder.{name}" for name in _LOADED)}
    FROM accounts_token token JOIN accounts_user holder ON holder.id = token.user_id
    WHERE token.digest = %s AND holder.is_active
"""


_GRANTEE = f"""
    SELECT token.id, token.application_id, token.scope, token.expires,
        {", ".join(f"holder.{name}" for name in _LOADED)}
    FROM oauth2_provider_accesstoken token JOIN accounts_user holder ON holder.id = token.user_id
    WHERE token.token_checksum = %s AND holder.is_active
"""
_ACCESS_PREFIX = "trionfi-access_"
"""It tells an application's token from a device's, so that either takes one query."""


def new_access_token(request: object) -> str:
    return _ACCESS_PREFIX + secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """A token has 256 random bits, so it needs neither a salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def authenticate(request: HttpRequest) -> Credential | None:
    """The console's cookie may read, which is how its pages follow a stream. Writing takes a token."""
    if header := request.META.get("HTTP_AUTHORIZATION"):
        scheme, _, secret = header.partition(" ")
        secret = secret.strip()
        find = _application if secret.startswith(_ACCESS_PREFIX) else _device
        if scheme.lower() == "bearer" and (credential := find(secret)):
            return credential
        raise Unauthenticated("This token is unknown or was revoked. Sign in again.", code="invalid_token")
    if request.method == "GET" and isinstance(request.user, User):
        session = request.session
        key = f"session:{session.session_key}:{request.user.get_session_auth_hash()}"
        return Credential(request.user, key, frozenset(("read",)), session.get_expiry_date())
    return None


def _device(secret: str) -> Credential | None:
    found = fetch_one(_HOLDER, [digest(secret)])
    return Credential(User.from_db("default", _LOADED, found[1:]), f"token:{found[0]}") if found else None


def _application(secret: str) -> Credential | None:
    found = fetch_one(_GRANTEE, [digest(secret)])
    if found is None:
        return None
    token_id, application_id, scope, expires, *holder = found
    expires = expires.replace(tzinfo=expires.tzinfo or UTC)  # SQLite keeps no zone.
    if expires <= timezone.now():
        raise Unauthenticated("This token has expired. Use its refresh token.", code="invalid_token")
    user = User.from_db("default", _LOADED, holder)
    return Credential(user, f"oauth:{token_id}:{application_id}", frozenset(scope.split()), expires)


def device_of(credential: Credential | None) -> str | None:
    """The id of the caller's token, if a device is calling."""
    return credential.key.split(":")[1] if credential and credential.key.startswith("token:") else None


def application_of(credential: Credential | None) -> int | None:
    """The primary key of the application, if one is calling."""
    return int(credential.key.split(":")[2]) if credential and credential.key.startswith("oauth:") else None


def still_stands(user_id: str, key: str) -> bool:
    kind, _, name = key.partition(":")
    if kind == "token":
        return Token.objects.filter(pk=name, user__is_active=True).exists()
    if kind == "oauth":
        return bool(AccessToken.objects.filter(pk=name.partition(":")[0], user__is_active=True).exists())
    session_key, _, password_hash = name.partition(":")
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return (
        user is not None
        and user.get_session_auth_hash() == password_hash
        and Session.objects.filter(pk=session_key, expire_date__gt=timezone.now()).exists()
    )


@receiver(post_delete, sender=Token)
@receiver(post_delete, sender=AccessToken)
def _token_revoked(instance: Token, **_: object) -> None:
    access_changed.send(Token, user_id=instance.user_id)


@receiver(post_save, sender=User)
def _user_changed(instance: User, created: bool, update_fields: frozenset[str] | None, **_: object) -> None:
    if not created and update_fields != frozenset({"last_login"}):
        access_changed.send(User, user_id=instance.pk)


@receiver(user_logged_out)
def _logged_out(request: HttpRequest, user: User | None, **_: object) -> None:
    if user is not None:
        request.session.delete()  # Django signals first and deletes after; streams must find it gone.
        access_changed.send(User, user_id=user.pk)
