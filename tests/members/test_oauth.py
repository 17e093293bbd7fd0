import json
from datetime import timedelta

import pytest
from django.core import serializers
from django.test import Client
from django.utils import timezone
from oauth2_provider.models import AccessToken, Application, RefreshToken

from doors.models import Receipt
from doors.operations import OPERATIONS
from tests.support.oauth import App, bearing, browser_of


@pytest.fixture
def app(new_caller):
    return App(new_caller())


def error_of(reply):
    return reply.status_code, reply.json()["error"]


def test_a_user_consents_and_the_application_plays_for_them(app, group):
    page = browser_of(group.host).get(app.address())
    assert "Pocket table" in page.text
    assert "Make moves for you" in page.text
    assert "delete your campaigns" not in page.text
    answer = app.answer(group.host)
    assert (answer["state"], answer["iss"]) == ("xyz", "http://testserver")
    api = bearing(app.exchange(answer["code"]).json()["access_token"])
    assert api.ok("POST", f"{group.path}/moves", {"type": "start_session"})["you"]["seat"] == 0
    assert api.graphql("{ me { id } }") == {"data": {"me": {"id": group.host.id}}}
    assert error_of(app.exchange(answer["code"])) == (400, "invalid_grant")


def test_a_refusal_goes_back_to_the_application(app, caller):
    answer = app.answer(caller, "deny")
    assert (answer["error"], answer["state"], "code" in answer) == ("access_denied", "xyz", False)


def test_consent_needs_a_log_in_and_cannot_be_forged(app, caller):
    assert Client().get(app.address())["Location"].startswith("/console/login/?next=/oauth/authorize")
    forged = browser_of(caller)
    forged.handler.enforce_csrf_checks = True
    assert forged.post(app.address(), {"allow": ""}).status_code == 403
    app.let_in_by(caller)
    assert browser_of(caller).get(app.address(approval_prompt="auto")).status_code == 200


@pytest.mark.parametrize(
    "change",
    [
        {"code_challenge": None},
        {"code_challenge_method": "plain"},
        {"code_challenge_method": None},
        {"code_challenge": "x" * 64},
        {"response_type": "token"},
        {"redirect_uri": "https://elsewhere.example/"},
        {"redirect_uri": "org.example.app:/done/more"},
        {"redirect_uri": "http://[bad"},
        {"client_id": "unknown"},
        {"client_id": "\x00"},
        {"scope": "account"},
    ],
    ids=str,
)
def test_a_faulty_request_grants_nothing_and_redirects_nowhere(app, caller, change):
    assert browser_of(caller).post(app.address(**change), {"allow": ""}).status_code == 400


@pytest.mark.parametrize("verifier", ["", "x" * 50])
def test_a_code_is_useless_without_its_verifier(app, caller, verifier):
    assert app.exchange(app.answer(caller)["code"], code_verifier=verifier).status_code == 400


@pytest.mark.parametrize(
    "grant", ["password", "client_credentials", "urn:ietf:params:oauth:grant-type:device_code", ""]
)
def test_no_other_grant_is_offered(app, grant):
    assert error_of(app.post("/oauth/token", grant_type=grant)) == (400, "unsupported_grant_type")


@pytest.mark.parametrize("junk", ["", "\x00", "é" * 5000])
def test_junk_at_the_token_endpoints_is_no_fault(app, junk):
    replies = [
        app.exchange(junk),
        app.refresh(junk),
        app.refresh("x", client_id=junk),
        app.post(f"/oauth/token?a={junk[:1]}", grant_type="refresh_token"),
    ]
    assert {reply.status_code for reply in replies} <= {400, 401}
    assert app.post("/oauth/revoke", token=junk).status_code in (200, 400)


def test_a_confidential_application_needs_its_secret(caller):
    app = App(caller, "https://app.example/back", confidential=True)
    code = app.answer(caller)["code"]
    new = caller.ok("POST", f"/applications/{app.client_id}/secret")["client_secret"]
    assert error_of(app.exchange(code)) == (401, "invalid_client")
    assert app.exchange(code, client_secret=new).status_code == 200


def test_no_secret_is_stored(caller):
    app = App(caller, confidential=True).let_in_by(caller)
    again = app.refresh(app.tokens["refresh_token"], headers={"Idempotency-Key": "k"}).json()
    stored = serializers.serialize(
        "json", [row for model in (AccessToken, RefreshToken, Application) for row in model.objects.all()]
    )
    stored += str([bytes(reply) for reply in Receipt.objects.values_list("reply", flat=True)])
    for secret in (app.secret, app.tokens["refresh_token"], again["access_token"], again["refresh_token"]):
        assert secret not in stored


def test_scopes_are_held_apart(app, group):
    api = app.let_in_by(group.host, "read").api
    api.ok("GET", f"{group.path}/table")
    reply = api.post(f"{group.path}/moves", json={"type": "start_session"})
    assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (
        403,
        'Bearer error="insufficient_scope"',
    )
    refused = api.graphql('mutation { createCampaign(input: {name: "x"}) { id } }')
    assert refused["errors"][0]["extensions"]["code"] == "insufficient_scope"
    assert error_of(app.refresh(app.tokens["refresh_token"], scope="read manage")) == (400, "invalid_scope")


def test_no_application_reaches_the_account_itself(app, caller):
    api = app.let_in_by(caller, "read play manage").api
    guarded = [
        op
        for op in OPERATIONS
        if op.path.startswith(("/me/", "/tokens", "/applications", "/authorizations")) and not op.is_public
    ]
    open_to_it = [op.path for op in guarded if api.request(op.method, op.path).status_code != 403]
    assert open_to_it == ["/me/quotas"]


def test_an_expired_token_gets_the_standard_error_and_can_be_refreshed(app, caller):
    app.let_in_by(caller)
    AccessToken.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert app.api.get("/me").headers["WWW-Authenticate"] == 'Bearer error="invalid_token"'
    bearing(app.refresh(app.tokens["refresh_token"]).json()["access_token"]).ok("GET", "/me")


def test_a_refresh_token_used_twice_ends_its_whole_family(app, caller):
    first = app.let_in_by(caller).tokens
    second = app.refresh(first["refresh_token"]).json()
    assert bearing(first["access_token"]).refused("GET", "/me") == (401, "invalid_token")
    bearing(second["access_token"]).ok("GET", "/me")
    assert error_of(app.refresh(first["refresh_token"])) == (400, "invalid_grant")
    assert bearing(second["access_token"]).refused("GET", "/me") == (401, "invalid_token")
    assert error_of(app.refresh(second["refresh_token"])) == (400, "invalid_grant")


def test_a_refresh_whose_reply_was_lost_can_be_repeated_with_its_key(app, caller):
    token = app.let_in_by(caller).tokens["refresh_token"]
    lost, again = (app.refresh(token, headers={"Idempotency-Key": "k"}).json() for _ in range(2))
    assert lost == again
    bearing(again["access_token"]).ok("GET", "/me")


@pytest.mark.parametrize("kind", ["access_token", "refresh_token"])
def test_an_application_revokes_either_token_and_both_end(app, caller, kind):
    assert app.post("/oauth/revoke", token=app.let_in_by(caller).tokens[kind]).status_code == 200
    assert app.api.refused("GET", "/me") == (401, "invalid_token")
    assert app.refresh(app.tokens["refresh_token"]).status_code == 400


def test_a_user_shuts_an_application_out_with_its_webhooks(app, caller, django_capture_on_commit_callbacks):
    mine = caller.ok("POST", "/webhooks", {"url": "https://mine.example/"})["id"]
    api = app.let_in_by(caller, "read manage").api
    its = api.ok("POST", "/webhooks", {"url": "https://app.example/"})["id"]
    assert [hook["id"] for hook in api.ok("GET", "/webhooks")["results"]] == [its]
    with django_capture_on_commit_callbacks(execute=True):
        api = bearing(app.refresh(app.tokens["refresh_token"]).json()["access_token"])
    api.ok("GET", f"/webhooks/{its}")
    assert [one["scopes"] for one in caller.ok("GET", "/authorizations")["results"]] == [["manage", "read"]]

    with django_capture_on_commit_callbacks(execute=True):
        caller.ok("DELETE", f"/authorizations/{app.client_id}")
    assert api.refused("GET", "/me") == (401, "invalid_token")
    assert [hook["id"] for hook in caller.ok("GET", "/webhooks")["results"]] == [mine]


def test_a_reader_is_not_given_a_link_that_would_outlast_its_consent(app, caller):
    link = f"/journals/{caller.ok('POST', '/journals', {'title': 'Mine'})['id']}/link"
    caller.ok("POST", link)
    assert app.let_in_by(caller, "read").api.refused("GET", link) == (403, "insufficient_scope")


def test_a_webhook_is_no_way_round_the_read_scope(app, caller):
    api = app.let_in_by(caller, "manage").api
    assert api.refused("POST", "/webhooks", {"url": "https://app.example/"}) == (403, "insufficient_scope")


@pytest.mark.parametrize(
    "uri",
    [
        "http://app.example/",
        "javascript:alert(1)",
        "https://a.example/#x",
        "https://*.example/",
        "https://a b/",
        "https://u@a.example/",
        "https://a.example:x/",
        "myapp:/x",
    ],
)
def test_an_unsafe_redirect_cannot_be_registered(caller, uri):
    assert caller.refused("POST", "/applications", {"name": "x", "redirect_uris": [uri]}) == (
        400,
        "malformed",
    )


def test_a_desktop_app_may_listen_on_any_loopback_port(caller):
    app = App(caller, "http://127.0.0.1/back")
    app.redirect_uri = "http://127.0.0.1:51004/back"
    app.let_in_by(caller).api.ok("GET", "/me")


def test_the_server_describes_itself(db):
    found = json.loads(Client().get("/.well-known/oauth-authorization-server").text)
    assert found["token_endpoint"] == "http://testserver/oauth/token"
    assert (found["code_challenge_methods_supported"], found["response_types_supported"]) == (
        ["S256"],
        ["code"],
    )


def test_the_operator_can_remove_an_application_and_cannot_mint_a_token(app, caller, admin_client):
    app.let_in_by(caller)
    assert admin_client.get("/admin/oauth2_provider/accesstoken/add/").status_code == 404
    admin_client.post(
        f"/admin/oauth2_provider/application/{Application.objects.get().pk}/delete/", {"post": "yes"}
    )
    assert app.api.refused("GET", "/me") == (401, "invalid_token")
