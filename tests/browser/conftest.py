"""Real Chromium against a real server.

    def test_a_page(visit, new_live_caller):
        page = visit(new_live_caller(), "/console/", width=360, dark=True)
        page.get_by_role("link", name="Campaigns").click()
        check(page, "campaigns")                 # from tests.browser.checks

A test fails if one of its pages throws, or breaks the Content-Security-Policy.
"""

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.clients import PASSWORD
from tests.support.programs import program

PATIENCE_MS = 30_000


@pytest.fixture(scope="package")
def browser():
    """Playwright runs an event loop in this thread, and Django refuses queries while it does."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program("chromium"), args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser of its own, signed in as `caller`, or as nobody if that is None."""
    contexts, faults = [], []

    def heard(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(caller, path="/console/", *, width=1280, dark=False, zone="UTC"):
        context = browser.new_context(
            base_url=server.address,
            viewport={"width": width, "height": 800},
            color_scheme="dark" if dark else "light",
            timezone_id=zone,
            reduced_motion="reduce",
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if caller:
            context.add_cookies(_cookies(server.address, caller.username))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", heard)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def _cookies(address, username):
    with httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60) as client:
        token = client.get("/console/login/").cookies["csrftoken"]
        form = {"csrfmiddlewaretoken": token, "username": username, "password": PASSWORD}
        assert client.post("/console/login/", data=form).is_redirect
        return [{"name": name, "value": value, "url": address} for name, value in client.cookies.items()]
