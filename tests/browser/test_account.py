from playwright.sync_api import expect

from tests.browser.checks import check
from tests.support.clients import PASSWORD
from tests.support.oauth import App, bearing


def test_a_user_makes_a_token_and_signs_it_out(visit, new_live_caller, server):
    page = visit(new_live_caller(), "/console/account/", width=360)
    check(page, "account")
    page.get_by_role("link", name="Devices").click()
    page.get_by_label("What it is for").fill("My script")
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Make a token").click()
    with bearing(page.get_by_label("Your new token").input_value(), server.address) as script:
        script.ok("GET", "/me")
        check(page, "devices")
        page.get_by_role("button", name="Sign out My script").click()
        expect(page.get_by_text("That device is signed out.")).to_be_visible()
        expect(page.get_by_label("Your new token")).to_have_count(0)
        assert script.refused("GET", "/me") == (401, "invalid_token")


def test_a_developer_registers_an_application_and_a_user_lets_it_in(visit, new_live_caller, server):
    developer, user = new_live_caller(), new_live_caller()
    page = visit(developer, "/console/account/applications/")
    page.get_by_label("Name").fill("Deck <b>Box</b>")
    page.get_by_role("textbox", name="Redirect").fill("https://app.example/back")
    page.get_by_label("It runs on a server").check()
    check(page, "applications")
    page.get_by_role("button", name="Register").click()
    expect(page.get_by_role("heading", name="Deck <b>Box</b>")).to_be_visible()
    assert page.get_by_label("Client secret").input_value().startswith("trionfi-secret_")
    check(page, "application")

    # Another origin than the server's own, as an application's is.
    app = App(developer, f"{server.address.replace('127.0.0.1', 'localhost')}/healthz")
    page = visit(None, app.address(), width=360)
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("heading", name="Let Pocket table in?")).to_be_visible()
    check(page, "consent")
    page.get_by_role("button", name="Let it in").click()
    page.wait_for_url(f"{app.redirect_uri}?code=*")


def test_a_user_adds_a_webhook(visit, live_group):
    page = visit(live_group.host, "/console/account/webhooks/")
    page.get_by_label("Address").fill("receiver.example")
    page.get_by_role("button", name="Add it").click()
    expect(page.get_by_text("Give a whole address")).to_be_visible()
    check(page, "webhooks")
    page.get_by_label("Address").fill(f"{live_group.host.site}/api/v1/none")
    page.get_by_role("button", name="Add it").click()
    assert page.get_by_label("Signing secret", exact=True).input_value().startswith("whsec_")
    page.get_by_role("button", name="Send a test").click()
    while not page.get_by_text("It answered 404.").count():
        page.reload()
    check(page, "webhook")
    page.get_by_text("Delete this webhook").click()
    page.get_by_role("button", name="Delete it").click()
    expect(page.get_by_text("The webhook is deleted.")).to_be_visible()
