"""The toolkit's endpoints for applications, under a rate limit."""

from typing import Any, cast

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from oauth2_provider.models import Grant, RefreshToken
from oauth2_provider.views.base import RevokeTokenView, TokenView
from oauth2_provider.views.metadata import OAuthServerMetadataView
from oauthlib.oauth2.rfc6749.errors import OAuth2Error

from accounts.credentials import digest
from doors import receipts
from doors.rates import Rate, address_of
from doors.writing import writing

CALLS = Rate("OAuth calls from this address", 600, seconds=60)

describe = OAuthServerMetadataView.as_view()
_issue, _revoke = TokenView.as_view(), RevokeTokenView.as_view()


class _Refused(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


@require_POST
def issue(request: HttpRequest) -> HttpResponse:
    """With an idempotency key, a refresh whose reply was lost can be repeated without looking like theft."""
    CALLS.spend(address_of(request))
    if request.POST.get("grant_type") not in ("authorization_code", "refresh_token"):
        return _error(
            "unsupported_grant_type", "Post a form whose grant_type is authorization_code or refresh_token."
        )
    key = request.headers.get("Idempotency-Key")
    try:
        with writing():
            _wait_for_others(request)
            sent = (request.headers.get("Authorization"), sorted(request.POST.items()))
            try:
                granted = (
                    receipts.once_for_anyone(key, sent, lambda: _grant(request)) if key else _grant(request)
                )
            except _Refused as refused:
                return refused.response  # Inside the transaction, since a reuse has revoked its family.
    except (ValueError, OAuth2Error):
        return _error("invalid_request", "The form cannot be read.")
    uncached = {"Cache-Control": "no-store", "Pragma": "no-cache"}  # RFC 6749 asks for both.
    return HttpResponse(cast(Any, granted), "application/json", headers=uncached)


def _wait_for_others(request: HttpRequest) -> None:
    """Of two uses of a code or a refresh token, the second must find it spent."""
    for rows in (
        Grant.objects.filter(code=request.POST.get("code", "")),
        RefreshToken.objects.filter(token_checksum=digest(request.POST.get("refresh_token", ""))),
    ):
        list(rows.select_for_update().values_list("pk"))


def _grant(request: HttpRequest) -> str:
    response = cast(HttpResponse, _issue(request))
    if response.status_code != 200:
        raise _Refused(response)
    return response.content.decode()


@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    CALLS.spend(address_of(request))
    try:
        return cast(HttpResponse, _revoke(request))
    except ValueError:
        return _error("invalid_request", "The form cannot be read.")


def _error(code: str, description: str) -> HttpResponse:
    return JsonResponse({"error": code, "error_description": description}, status=400)
