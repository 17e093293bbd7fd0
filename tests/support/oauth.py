"""A third-party application, as its developer would write it, calling Django in this process."""

import base64
import hashlib
import secrets
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.test import Client

from accounts.models import User
from tests.support.clients import Caller

BACK = "org.example.app:/done"


def challenge(verifier):
    return base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=").decode()


def browser_of(caller):
    browser = Client()
    browser.force_login(User.objects.get(pk=caller.id))
    return browser


class App:
    def __init__(self, developer, redirect_uri=BACK, **settings):
        made = developer.ok(
            "POST", "/applications", {"name": "Pocket table", "redirect_uris": [redirect_uri], **settings}
        )
        self.client_id, self.secret, self.redirect_uri = (
            made["client_id"],
            made["client_secret"],
            redirect_uri,
        )
        self.verifier = secrets.token_urlsafe(48)

    def address(self, scope="read play", **changes):
        query = {
            "response_type": "code",
            "client_id": self.client_id,
            "redirect_uri": self.redirect_uri,
            "scope": scope,
            "state": "xyz",
            "code_challenge": challenge(self.verifier),
            "code_challenge_method": "S256",
        }
        return f"/oauth/authorize?{urlencode({k: v for k, v in (query | changes).items() if v is not None})}"

    def answer(self, caller, button="allow", scope="read play"):
        """What comes back to the application."""
        reply = browser_of(caller).post(self.address(scope), {button: ""})
        assert reply["Location"].startswith(f"{self.redirect_uri}?")
        return dict(parse_qsl(urlsplit(reply["Location"]).query))

    def post(self, path, headers=None, **form):
        form = {
            "client_id": self.client_id,
            **({"client_secret": self.secret} if self.secret else {}),
            **form,
        }
        return Client().post(path, urlencode(form), "application/x-www-form-urlencoded", headers=headers)

    def exchange(self, code, **changes):
        form = {"code": code, "redirect_uri": self.redirect_uri, "code_verifier": self.verifier}
        return self.post("/oauth/token", grant_type="authorization_code", **form | changes)

    def refresh(self, token, **more):
        return self.post("/oauth/token", grant_type="refresh_token", refresh_token=token, **more)

    def let_in_by(self, caller, scope="read play"):
        reply = self.exchange(self.answer(caller, scope=scope)["code"])
        assert (reply["Cache-Control"], reply["Pragma"]) == ("no-store", "no-cache")
        self.tokens = reply.json()
        self.api = bearing(self.tokens["access_token"])
        return self


def bearing(token, address=None):
    caller = Caller(address)
    caller.headers["Authorization"] = f"Bearer {token}"
    return caller
