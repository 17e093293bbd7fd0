"""Each rate is spent to one under its edge, then called twice. No worker runs, so nothing is sent."""

from itertools import count

import pytest
from graphql import get_introspection_query

from accounts import passwords, services
from doors import calls
from doors.graphql import introspection
from members import download, emails, mail, recovery
from members.oauth import tokens
from play.exports.services import EXPORTING
from tests.limits.page import accepted, trials
from tests.support.clients import PASSWORD, Caller
from tests.support.journals import Diary
from webhooks.services import BY_HAND

ADDRESS, EMAIL, SECONDS = "127.0.0.1", "ada@example.org", {"minute": 60, "hour": 3600}
_numbers = count()


def log_in(user, password=PASSWORD):
    return Caller().post("/tokens", json={"username": user.username, "password": password})


def guess(user):
    return log_in(user, "wrong")


def introspect(user):
    query = f"query q{next(_numbers)} {{ __schema {{ description }} }}"
    return user.post(f"{user.site}/graphql", json={"query": query})


def sign_up(_):
    return Caller().post("/users", json={"username": f"new{next(_numbers)}", "password": PASSWORD})


def revoke(user):
    return Caller().post(f"{user.site}/oauth/revoke", data={"token": "none"})


def reset(_):
    return Caller().post("/password-resets", json={"email": EMAIL})


def change_email(user):
    return user.put("/me/email", json={"email": EMAIL, "password": PASSWORD})


def export(user):
    return user.post(f"{Diary(user).path}/exports", json={"format": "json"})


def ping(user):
    return user.post(f"/webhooks/{user.ok('POST', '/webhooks', {'url': 'https://a.example/'})['id']}/ping")


@trials(
    {
        "API requests;": (calls.REQUESTS, "{id}", lambda user: user.get("/me"), 200),
        "API requests with no": (calls.ANONYMOUS_REQUESTS, ADDRESS, lambda _: Caller().get("/me"), 401),
        "New introspection": (introspection.READINGS, "{id}", introspect, 200),
        "Log-ins": (passwords.LOGINS, ADDRESS, log_in, 201),
        "Wrong passwords from one": (passwords.GUESSES, ADDRESS + " {username}", guess, 401),
        "Wrong passwords from any": (passwords.GUESSES_FROM_ANYWHERE, "{username}", guess, 401),
        "Sign-ups": (services.SIGN_UPS, ADDRESS, sign_up, 201),
        "Calls to OAuth's": (tokens.CALLS, ADDRESS, revoke, 401),
        "Requests for a password": (recovery.REQUESTS, ADDRESS, reset, 204),
        "Changes of email": (emails.CLAIMS, "{id}", change_email, 200),
        "Confirmation and reset": (mail.TO_AN_ADDRESS, EMAIL, reset, 204),
        "Downloads": (download.DOWNLOADS, "{id}", lambda user: user.get("/me/data"), 200),
        "Exports and their": (EXPORTING, "{id}", export, 201),
        "Webhook tests": (BY_HAND, "{id}", ping, 202),
    }
)
def test_the_last_call_is_answered_and_the_next_is_refused(caller, real_rates, settings, row, case):
    rate, key, call, status = case
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://play.example.org"
    for _ in range(row.most - 1):
        rate.spend(key.format(**vars(caller)))
    assert call(caller).status_code == status
    row.refuses(refused := call(caller))
    window = SECONDS[row.limit.split()[-1].removesuffix("s")] * [*row.figures, 1][1]
    assert refused.headers["Retry-After"] == str(window)


def test_a_tools_introspection_is_run_once_and_never_rationed(caller, real_rates, monkeypatch):
    query = get_introspection_query()
    first = caller.graphql(query)
    monkeypatch.setattr(introspection.READINGS, "most", 0)
    assert accepted(Caller().post(f"{caller.site}/graphql", json={"query": query})).json() == first
    assert caller.graphql('{ __type(name: "Query") { name } }')["data"] == {"__type": {"name": "Query"}}


@pytest.mark.parametrize("beside", ["me { id }", "...mine } fragment mine on Query { me { id }"])
def test_a_reply_that_holds_more_than_the_schema_is_never_kept(new_caller, beside):
    for caller in (new_caller(), new_caller()):
        assert caller.graphql(f"{{ __schema {{ description }} {beside} }}")["data"]["me"] == {"id": caller.id}
