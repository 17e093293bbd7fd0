import pytest
from django.test import RequestFactory

from doors.problems import TooMany
from doors.rates import Rate, address_of
from tests.support.clients import PASSWORD, Caller

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("real_rates")]


def accepted(nodes, attempts):
    count = 0
    for attempt in range(attempts):
        try:
            nodes[attempt % len(nodes)].spend("someone")
        except TooMany:
            continue
        count += 1
    return count


def test_a_small_limit_is_exact_across_processes():
    assert accepted([Rate("tries", 10, 60) for _ in range(3)], 40) == 10


def test_a_large_limit_holds_across_processes_with_few_round_trips(django_assert_max_num_queries):
    with django_assert_max_num_queries(53):
        assert 1200 <= accepted([Rate("tries", 1200, 60) for _ in range(3)], 4000) <= 1200 * 1.06


def test_a_refund_reaches_other_processes():
    here, there = Rate("tries", 2, 60), Rate("tries", 2, 60)
    for _ in range(5):
        here.spend("someone")
        here.refund("someone")
    assert accepted([there], 5) == 2


def test_requests_past_the_limit_say_when_to_come_back(caller, monkeypatch):
    monkeypatch.setattr("doors.calls.REQUESTS.most", 3)
    replies = [caller.get("/me") for _ in range(4)]
    assert [reply.headers["RateLimit-Remaining"] for reply in replies[:3]] == ["2", "1", "0"]
    assert (replies[3].status_code, replies[3].headers["Retry-After"]) == (429, "60")
    assert caller.graphql("{ me { id } }")["errors"][0]["extensions"]["code"] == "rate_limited"


def test_each_root_field_counts_as_a_request(caller, monkeypatch):
    monkeypatch.setattr("doors.calls.REQUESTS.most", 2)
    reply = caller.graphql("{ a: me { id } b: me { id } c: me { id } }")
    assert [error["path"] for error in reply["errors"]] == [["c"]]


def test_guessing_at_tokens_is_limited(monkeypatch):
    monkeypatch.setattr("doors.calls.ANONYMOUS_REQUESTS.most", 2)
    guess = {"Authorization": "Bearer guess"}
    assert [Caller().get("/me", headers=guess).status_code for _ in range(3)] == [401, 401, 429]


def test_wrong_passwords_are_limited_at_every_door_together(caller, client):
    for _ in range(12):
        Caller().sign_in(caller.username)
    wrong = {"username": caller.username, "password": "wrong"}
    assert {Caller().refused("POST", "/tokens", wrong) for _ in range(10)} == {(401, "wrong_password")}
    right = {"username": caller.username.upper(), "password": PASSWORD}
    assert Caller().refused("POST", "/tokens", right) == (429, "rate_limited")
    assert client.post("/admin/login/", right).status_code == 429


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [("192.0.2.7", "192.0.2.7"), ("::ffff:192.0.2.7", "192.0.2.7"), ("2001:db8::1:7", "2001:db8::/64")],
)
def test_an_address_is_one_subscriber(address, counted_as):
    assert address_of(RequestFactory().get("/", REMOTE_ADDR=address)) == counted_as
