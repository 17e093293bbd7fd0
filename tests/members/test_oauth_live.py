"""What takes a real server: a race, and a stream."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import httpx

from tests.support.clients import PASSWORD
from tests.support.oauth import App, bearing


def test_of_racing_refreshes_one_wins_and_the_reuse_ends_its_stream(live_group, server):
    user, app = live_group.host, App(live_group.host, "https://app.example/back")
    with httpx.Client(base_url=server.address, trust_env=False, verify=False, timeout=60) as web:

        def submit(path, **form):
            return web.post(path, data=form | {"csrfmiddlewaretoken": web.cookies["csrftoken"]})

        def trade(**form):
            return web.post("/oauth/token", data=form | {"client_id": app.client_id})

        web.get("/console/login/")
        submit("/console/login/", username=user.username, password=PASSWORD)
        code = parse_qs(urlsplit(submit(app.address(), allow="").headers["Location"]).query)["code"][0]
        tokens = trade(
            grant_type="authorization_code",
            code=code,
            redirect_uri=app.redirect_uri,
            code_verifier=app.verifier,
        ).json()
        with bearing(tokens["access_token"], server.address) as api, api.listen("/stream") as changes:
            assert next(changes)["id"] == live_group.id
            with ThreadPoolExecutor(4) as threads:
                replies = list(
                    threads.map(
                        lambda _: trade(grant_type="refresh_token", refresh_token=tokens["refresh_token"]),
                        range(4),
                    )
                )
            live_group.move(1, "table_talk", text="Too late.")
            assert list(changes) == []
    assert sorted(reply.status_code for reply in replies) == [200, 400, 400, 400]
    assert user.ok("GET", "/authorizations")["results"] == []
