import httpx
import pytest

from tests.support.clients import Caller

APP = "https://app.example.org"


def test_no_origin_is_allowed_by_default(caller):
    assert "Access-Control-Allow-Origin" not in caller.get("/me", headers={"Origin": APP}).headers


@pytest.mark.parametrize(
    ("origin", "path", "allowed"),
    [
        (APP, "/api/v1/campaigns", True),
        (APP, "/graphql", True),
        ("capacitor://localhost", "/oauth/token", True),
        (APP, "/oauth/authorize", False),
        (APP, "/console/", False),
        (f"{APP}.evil.example", "/api/v1/campaigns", False),
        ("null", "/api/v1/campaigns", False),
    ],
)
def test_only_listed_origins_pass_and_never_with_cookies(server, origin, path, allowed):
    asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    headers = httpx.options(server.address + path, headers=asking, trust_env=False, verify=False).headers
    assert headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)
    assert ("idempotency-key" in headers.get("Access-Control-Allow-Headers", "")) == allowed
    assert "Access-Control-Allow-Credentials" not in headers


def test_a_listed_origin_can_read_replies_refusals_and_streams(server):
    with Caller(server.address) as caller:
        caller.sign_up().headers["Origin"] = APP
        for path in ("/me", "/campaigns/none", "/stream"):
            with caller.stream("GET", path) as reply:
                assert reply.headers["Access-Control-Allow-Origin"] == APP
                assert "etag" in reply.headers["Access-Control-Expose-Headers"]
