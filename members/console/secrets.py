"""A new secret is shown once. It crosses the redirect in a short-lived cookie, so no session row holds it."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

_COOKIE = _HELD = "new_secret"


def hold(request: HttpRequest, secret: str | None) -> None:
    request.META[_HELD] = secret


def show(
    request: HttpRequest,
    done: HttpResponseRedirect | None,
    template: str,
    context: Mapping[str, object],
    status: int,
) -> HttpResponse:
    """Gives `done` if a form succeeded, and otherwise the page, with `secret` if one was just made."""
    salt = str(request.user.pk)
    if done is not None:
        if secret := request.META.get(_HELD):
            done.set_signed_cookie(
                _COOKIE,
                secret,
                salt,
                max_age=60,
                path=done.url,
                secure=request.is_secure(),
                httponly=True,
                samesite="Strict",
            )
        return done
    secret = request.get_signed_cookie(_COOKIE, None, salt, max_age=60)
    page = render(request, template, {**context, "secret": secret}, status=status)
    if secret:
        page.delete_cookie(_COOKIE, request.path, samesite="Strict")
    return page
