import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from accounts.models import User
from tests.support.clients import PASSWORD, Caller
from tests.support.oauth import App, browser_of

ADA = "ada@example.org"
NEW = "quite another pass phrase"


def log_in(caller, password):
    return Caller().post("/tokens", json={"username": caller.username, "password": password}).status_code


def test_an_address_given_at_sign_up_counts_once_it_is_confirmed(post):
    Caller().ok("POST", "/users", {"username": "ada", "password": PASSWORD, "email": f" {ADA} "})
    ada, code = Caller().sign_in("ada"), post.code()
    assert ada.ok("GET", "/me/account")["email"] is None
    Caller().ok("POST", "/password-resets", {"email": ADA})
    assert post.take() == []

    Caller().ok("POST", "/email-confirmations", {"code": code})
    assert ada.ok("GET", "/me/account")["email"] == ADA
    assert Caller().refused("POST", "/email-confirmations", {"code": code}) == (400, "invalid_code")


def test_a_code_confirms_only_the_address_that_it_was_sent_to(post, caller):
    caller.ok("PUT", "/me/email", {"email": ADA, "password": PASSWORD})
    code = post.code()
    caller.ok("PUT", "/me/email", {"email": "someone.else@example.org", "password": PASSWORD})
    assert Caller().refused("POST", "/email-confirmations", {"code": code}) == (400, "invalid_code")


def test_the_old_address_hears_of_a_change(post, caller):
    post.confirm(post.confirm(caller, ADA), "new@example.org")
    assert [message.to for message in post.take()] == [[ADA]]


@pytest.mark.parametrize(
    "address", ["ada", f"{ADA}\nBcc: eve@example.org", f"{ADA}, eve@example.org", "a\x00@b.org"]
)
def test_what_is_not_one_address_is_refused(post, caller, address):
    assert caller.refused("PUT", "/me/email", {"email": address, "password": PASSWORD}) == (400, "malformed")


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "/me/email", {"email": ADA}),
        ("PUT", "/me/password", {"new_password": NEW}),
        ("POST", "/me/deletion", {}),
    ],
)
def test_a_token_alone_cannot_take_an_account_over(post, caller, method, path, body):
    assert caller.refused(method, path, body | {"password": "a guess"}) == (403, "wrong_password")


def test_a_reset_works_once_and_signs_everything_out(post, caller):
    post.confirm(caller, ADA)
    app, browser = App(caller).let_in_by(caller), browser_of(caller)
    Caller().ok("POST", "/password-resets", {"email": ADA.upper()})
    reset = {"code": post.code(), "new_password": NEW}
    assert Caller().refused("POST", "/password-resets/confirm", reset | {"new_password": "short"})[0] == 400

    Caller().ok("POST", "/password-resets/confirm", reset)
    assert (log_in(caller, PASSWORD), log_in(caller, NEW)) == (401, 201)
    assert caller.refused("GET", "/me") == app.api.refused("GET", "/me") == (401, "invalid_token")
    assert app.refresh(app.tokens["refresh_token"]).status_code == 400
    assert browser.get("/console/").status_code == 302
    assert Caller().refused("POST", "/password-resets/confirm", reset) == (400, "invalid_code")
    assert [message.subject for message in post.take()] == ["Your Trionfi password was changed"]


def test_a_reset_code_lasts_an_hour(post, caller, monkeypatch):
    post.confirm(caller, ADA)
    Caller().ok("POST", "/password-resets", {"email": ADA})
    reset = {"code": post.code(), "new_password": NEW}
    later = datetime.now() + timedelta(minutes=61)  # noqa: DTZ005 - as Django's generator does
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert Caller().refused("POST", "/password-resets/confirm", reset) == (400, "invalid_code")


def test_nobody_can_be_flooded_with_resets(post, real_rates):
    replies = [Caller().post("/password-resets", json={"email": ADA}).status_code for _ in range(6)]
    assert replies == [204] * 5 + [429]


def test_a_server_without_mail_says_so(caller):
    assert caller.refused("PUT", "/me/email", {"email": ADA, "password": PASSWORD}) == (409, "mail_is_off")


def test_a_change_of_password_keeps_only_this_device(caller):
    phone = Caller().sign_in(caller.username)
    hook = caller.ok("POST", "/webhooks", {"url": "https://receiver.example/"})
    caller.ok("PUT", "/me/password", {"password": PASSWORD, "new_password": NEW})
    assert phone.refused("GET", "/me") == (401, "invalid_token")
    assert not caller.ok("GET", f"/webhooks/{hook['id']}")["active"]
    assert log_in(caller, NEW) == 201


def test_a_password_set_by_the_operator_signs_devices_out(caller, admin_client):
    form = {"password1": NEW, "password2": NEW, "usable_password": "true"}
    assert admin_client.post(f"/admin/accounts/user/{caller.id}/password/", form).status_code == 302
    assert caller.refused("GET", "/me") == (401, "invalid_token")


def test_the_links_in_messages_work_and_opening_one_changes_nothing(post, caller):
    def link():
        return re.search(r"https://play.example.org(\S+)", post.take()[0].body)[1]

    browser = Client()
    caller.ok("PUT", "/me/email", {"email": ADA, "password": PASSWORD})
    address = link()
    assert ADA in browser.get(address).text
    assert User.objects.get(pk=caller.id).email == ""
    browser.post(address)
    browser.post("/console/forgot-password/", {"email": ADA})
    address = link()
    assert caller.username in browser.get(address).text
    browser.post(address, {"new_password": NEW})
    assert log_in(caller, NEW) == 201
    assert browser.get(address).status_code == 400
