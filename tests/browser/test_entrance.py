from playwright.sync_api import expect

from tests.browser.checks import PHONE, check
from tests.support.clients import PASSWORD


def test_a_member_who_is_not_staff_logs_in_and_out(visit, new_live_caller):
    name = new_live_caller().username
    page = visit(None, width=PHONE)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("not the password")
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    expect(page.get_by_label("Username")).to_have_value(name)
    check(page, "login")

    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)
    check(page, "home-empty")

    page.locator(".menu summary").click()
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_role("button", name="Log in")).to_be_visible()
