"""The page that asks a user whether to let an application in. It always asks."""

import re
from urllib.parse import urlsplit

from django.http import HttpResponse
from django.shortcuts import render
from oauth2_provider.exceptions import OAuthToolkitError
from oauth2_provider.oauth2_backends import get_oauthlib_core
from oauth2_provider.settings import oauth2_settings
from oauthlib.common import add_params_to_uri

from doors.problems import Malformed
from play.console.site import POLICY, Visit

_core = get_oauthlib_core()


def ask(request: Visit) -> HttpResponse:
    """The answer is posted to the same address, so what was shown is what is granted."""
    try:
        scopes, asked = _core.validate_authorization_request(request)
        if asked.get("code_challenge_method") != "S256":
            raise _faulty("code_challenge_method must be S256.")
        if not re.fullmatch(r"[A-Za-z0-9_-]{43}", asked["code_challenge"]):
            raise _faulty("code_challenge must be the verifier's SHA-256 in base64url, with no padding.")
        application = asked.pop("request").client
        if request.method == "POST":
            return _back_to(
                _core.create_authorization_response(request, scopes, asked, "allow" in request.POST)[0]
            )
    except OAuthToolkitError as error:
        cause = error.oauthlib_error
        if cause.error == "access_denied":
            issuer = oauth2_settings.oauth2_authorization_server_issuer(request)
            return _back_to(add_params_to_uri(cause.in_uri(cause.redirect_uri), [("iss", issuer)]))
        # Anyone may register an application, so sending errors back unasked would make an open redirect.
        raise _faulty(f"{cause.error}. {cause.description}") from None
    except ValueError:
        raise _faulty("its address cannot be read.") from None
    target = urlsplit(asked["redirect_uri"])
    context = {
        "application": application,
        "powers": [oauth2_settings.SCOPES[scope] for scope in dict.fromkeys(scopes)],
        "destination": target.hostname if target.scheme in ("http", "https") else target.scheme,
    }
    response = render(request, "members/consent.html", context)
    # Browsers apply form-action to the redirect that follows the answer.
    response["Content-Security-Policy"] = POLICY.replace("form-action 'self'; ", "")
    return response


def _faulty(cause: str) -> Malformed:
    return Malformed(f"The application that sent you here made a faulty request. Tell its developer: {cause}")


def _back_to(address: str) -> HttpResponse:
    return HttpResponse(status=303, headers={"Location": address})
