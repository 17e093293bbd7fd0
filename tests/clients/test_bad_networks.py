from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection

from accounts.models import Token, User
from config.api import graphql_schema, openapi_document
from doors.models import Receipt, Tally
from tests.support.clients import PASSWORD, Caller
from tests.support.stories import tell

KEY = {"Idempotency-Key": "6f1c1d9e"}


def test_every_write_takes_an_idempotency_key():
    writes = [
        one
        for path in openapi_document()["paths"].values()
        for method, one in path.items()
        if method != "get"
    ]
    assert [one["operationId"] for one in writes if "Idempotency-Key" not in str(one["parameters"])] == []
    assert all("idempotencyKey" in field.args for field in graphql_schema().mutation_type.fields.values())


def test_signing_up_and_in_can_be_repeated(db):
    ada = {"username": "ada", "password": PASSWORD}
    for path in ("/users", "/tokens"):
        lost, again = (Caller().ok("POST", path, ada, headers=KEY) for _ in range(2))
        assert lost == again
    assert (User.objects.count(), Token.objects.count()) == (1, 1)
    assert again["token"].encode() not in b"".join(Receipt.objects.values_list("reply", flat=True))


def test_a_repeat_that_overlaps_the_first_gets_the_same_reply(live_group):
    ada = {"username": f"ada-{live_group.id}"[:40], "password": PASSWORD}

    def send(path):
        return Caller(live_group.host.address).ok("POST", path, ada, headers=KEY)

    with ThreadPoolExecutor(4) as pool:
        for path in ("/users", "/tokens"):
            first, *repeats = pool.map(send, [path] * 4)
            assert repeats == [first] * 3


def test_a_wrong_password_with_a_key_is_counted_and_leaves_no_receipt(db, real_rates):
    Caller().refused("POST", "/tokens", {"username": "ada", "password": "a guess"}, headers=KEY)
    assert (Tally.objects.exists(), Receipt.objects.exists()) == (True, False)


def test_anothers_key_gives_nothing_away(caller):
    right = {"username": caller.username, "password": PASSWORD}
    Caller().ok("POST", "/tokens", right, headers=KEY)
    assert Caller().refused("POST", "/tokens", right | {"password": "a guess"}, headers=KEY) == (
        401,
        "wrong_password",
    )


def test_a_change_of_password_can_be_repeated(caller):
    change = {"password": PASSWORD, "new_password": "quite another pass phrase"}
    assert [caller.put("/me/password", json=change, headers=KEY).status_code for _ in range(2)] == [204, 204]


@pytest.mark.parametrize("keyed", [True, False])
def test_a_password_is_hashed_once_and_outside_any_transaction(db, monkeypatch, keyed):
    depths, encode, outside = [], MD5PasswordHasher.encode, len(connection.atomic_blocks)
    monkeypatch.setattr(
        MD5PasswordHasher,
        "encode",
        lambda *given: depths.append(len(connection.atomic_blocks)) or encode(*given),
    )
    ada, caller, key = {"username": "ada", "password": PASSWORD}, Caller(), KEY if keyed else {}
    caller.ok("POST", "/users", ada, headers=key)
    token = caller.ok("POST", "/tokens", ada, headers=key)["token"]
    change = {"password": PASSWORD, "new_password": "quite another pass phrase"}
    reply = caller.put("/me/password", json=change, headers=key | {"Authorization": f"Bearer {token}"})
    assert (reply.status_code, depths) == (204, [outside] * 4)


def test_a_wrong_password_in_a_signed_in_write_is_counted_for_every_node(real_rates, caller):
    before = sum(Tally.objects.values_list("spent", flat=True))
    assert caller.refused("POST", "/me/deletion", {"password": "a guess"}, headers=KEY)[1] == "wrong_password"
    assert sum(Tally.objects.values_list("spent", flat=True)) > before


def test_a_repeat_gets_the_secret_that_was_shown_once(caller):
    lost, again = (
        caller.ok("POST", "/webhooks", {"url": "https://a.example/"}, headers=KEY) for _ in range(2)
    )
    assert (lost, len(caller.ok("GET", "/webhooks")["results"])) == (again, 1)
    assert caller.refused("POST", "/webhooks", {"url": "https://b.example/"}, headers=KEY) == (
        409,
        "idempotency_key_reused",
    )


@pytest.mark.parametrize("path", ["/inbox", "/campaigns", "{}", "{}/events", "{}/table"])
def test_what_has_not_changed_is_not_sent_again(group, path):
    path = path.format(group.path)
    held = {"If-None-Match": group.host.get(path).headers["ETag"]}
    unchanged = group.host.get(path, headers=held)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    group.step()
    assert group.host.get(path, headers=held).status_code == 200


def test_a_client_can_pace_itself_by_the_headers(caller, real_rates, settings):
    settings.RATE_LIMIT_FACTOR = 2 / 1200
    replies = [caller.get("/me") for _ in range(3)]
    assert [(reply.status_code, reply.headers["RateLimit-Remaining"]) for reply in replies] == [
        (200, "1"),
        (200, "0"),
        (429, "0"),
    ]
    assert replies[2].headers["Retry-After"] == replies[2].headers["RateLimit-Reset"] == "60"


def test_a_reply_that_changed_without_its_version_is_sent_again(group):
    entry = f"{group.path}/known/{group.host.ok('POST', f'{group.path}/known', {'name': 'Salma'})['id']}"
    tell(group, 1)
    before = group.host.get(entry)
    held = {"If-None-Match": before.headers["ETag"]}
    assert group.host.get(entry, headers=held).status_code == 304
    narrated = next(event for event in group.events() if event["channel"] == "story" and event["words"])
    group.host.ok("PUT", f"{entry}/plays/{narrated['id']}")
    after = group.host.ok("GET", entry, headers=held)
    assert (after["version"], len(after["plays"])) == (before.json()["version"], 1)


def test_an_etag_serves_as_if_match(caller):
    seen = {"If-Match": caller.get("/t13/house-rules").headers["ETag"]}
    assert [caller.put("/t13/house-rules", json={}, headers=seen).status_code for _ in range(2)] == [200, 412]
