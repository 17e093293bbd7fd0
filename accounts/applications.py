"""Third-party applications, and the consent that users have given them."""

import re
import secrets
from collections.abc import Sequence
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from oauth2_provider.models import AccessToken, Application, Grant, RefreshToken

from accounts.models import User
from accounts.quotas import Quota
from doors.ids import new_id
from doors.problems import Conflict, Missing

APPLICATIONS = Quota("applications", 20, lambda user: registered_by(user).count())

_PLAIN_ADDRESS = re.compile(r"[\w.~:/?\[\]!$&'()+,;=%-]+", re.ASCII)
_REVERSED_DOMAIN = re.compile(r"[a-z][a-z0-9-]*(\.[a-z0-9-]+)+")


def redirect_uri(uri: str) -> str:
    """The three kinds of RFC 8252. Raises `ValueError`."""
    parts = urlsplit(uri)
    is_safe = (
        (parts.scheme == "https" and parts.hostname)
        or (parts.scheme == "http" and parts.hostname in ("127.0.0.1", "::1", "localhost"))
        or _REVERSED_DOMAIN.fullmatch(parts.scheme)
    )
    if not (is_safe and _PLAIN_ADDRESS.fullmatch(uri) and parts.port != 0):
        raise ValueError(
            "Give an https address, an http address on 127.0.0.1 or localhost, or one in your app's own "
            "scheme, like org.example.app:/done. It cannot hold a space, a wildcard, a user or a fragment."
        )
    return uri


def registered_by(user: User) -> QuerySet[Application]:
    found: QuerySet[Application] = Application.objects.filter(user=user)
    return found


def own(user: User, client_id: str) -> Application:
    found = registered_by(user).filter(client_id=client_id).first()
    if found is None:
        raise Missing("application")
    return found


@transaction.atomic
def register(
    user: User, name: str, redirect_uris: Sequence[str], confidential: bool
) -> tuple[Application, str | None]:
    APPLICATIONS.claim(user)
    secret = _new_secret()
    application = Application.objects.create(
        user=user,
        name=name,
        client_id=new_id(),
        client_secret=secret,
        client_type=Application.CLIENT_CONFIDENTIAL if confidential else Application.CLIENT_PUBLIC,
        authorization_grant_type=Application.GRANT_AUTHORIZATION_CODE,
        redirect_uris=" ".join(redirect_uris),
    )
    return application, secret if confidential else None


def change(user: User, client_id: str, name: str, redirect_uris: Sequence[str]) -> Application:
    application = own(user, client_id)
    application.name, application.redirect_uris = name, " ".join(redirect_uris)
    application.save(update_fields=["name", "redirect_uris"])
    return application


def replace_secret(user: User, client_id: str) -> tuple[Application, str]:
    application = own(user, client_id)
    if application.client_type == Application.CLIENT_PUBLIC:
        raise Conflict("This application is not confidential, so it has no secret.", code="public_client")
    application.client_secret = secret = _new_secret()
    application.save(update_fields=["client_secret"])
    return application, secret


def _new_secret() -> str:
    return f"trionfi-secret_{secrets.token_urlsafe(32)}"


def allowed_by(user: User) -> QuerySet[Application]:
    """Each comes with this user's tokens alone. An expired one stays while it can be refreshed."""
    tokens = AccessToken.objects.filter(user=user)
    found: QuerySet[Application] = (
        Application.objects.filter(pk__in=tokens.values("application"))
        .select_related("user")
        .prefetch_related(Prefetch("accesstoken_set", tokens))
    )
    return found


@transaction.atomic
def withdraw_consent(user: User, client_id: str) -> None:
    if not allowed_by(user).filter(client_id=client_id).exists():
        raise Missing("authorized application")
    _end_tokens(user, application__client_id=client_id)


def withdraw_all_consent(user: User) -> None:
    _end_tokens(user)


def _end_tokens(user: User, **which: str) -> None:
    for model in (Grant, RefreshToken, AccessToken):
        model.objects.filter(user=user, **which).delete()
