import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(visit):
    """Its policy allows no other host, and `visit` fails a test that breaks the policy."""
    return visit(None, "/healthz")


def test_swagger_ui_makes_a_call(page, new_live_caller):
    caller = new_live_caller()
    page.goto("/api/docs#/me/me")
    page.locator("#operations-me-me .authorization__btn").click()  # Only what is in sight is drawn.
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


def test_graphiql_follows_a_subscription(page, live_group):
    query = f'subscription {{ campaignStream(campaign: "{live_group.id}", after: "0") {{ words }} }}'
    result = run_in_graphiql(page, live_group.host, query)
    expect(result).to_contain_text("campaignStream")
    live_group.move(1, "table_talk", text="Are we all here?")
    expect(result).to_contain_text("Are we all here?")
