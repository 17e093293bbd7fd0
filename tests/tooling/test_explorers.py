import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program


@pytest.fixture(scope="module")
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def page(chromium, server):
    """Fails its test on any error in the page, which includes a request to another host."""
    errors = []
    with chromium.new_page(base_url=server.address) as page:
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


def test_swagger_ui_makes_a_call(page, new_live_caller):
    caller = new_live_caller()
    page.goto("/api/docs#/me/me")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.get_by_label("auth-bearer-value").fill(caller.token["token"])
    page.get_by_label("Apply credentials").click()
    page.get_by_role("button", name="Close").last.click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text(caller.username)


def run_in_graphiql(page, caller, query):
    page.goto("/graphql")
    fill = "(editor, text) => editor.CodeMirror.setValue(text)"
    page.locator(".graphiql-query-editor .CodeMirror").evaluate(fill, query)
    headers = page.locator(".graphiql-editor-tool .CodeMirror").last
    headers.evaluate(fill, f'{{"Authorization": "Bearer {caller.token["token"]}"}}')
    page.locator(".graphiql-execute-button:not([aria-haspopup])").click()  # Once it has read the query.
    return page.locator(".result-window")


def test_graphiql_runs_a_query_and_shows_the_schema(page, new_live_caller):
    caller = new_live_caller()
    expect(run_in_graphiql(page, caller, "{ me { username } }")).to_contain_text(caller.username)
    page.get_by_label("Show Documentation Explorer").click()
    expect(page.locator(".graphiql-doc-explorer")).to_contain_text("NewToken")
