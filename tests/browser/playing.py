"""Playing at the table's page as a person would, knowing no rules."""

from playwright.sync_api import expect

LINES = (
    "The caravan bells fall silent as the gates of Antioch swing shut.",
    "A letter, sealed in green wax, passes from sleeve to sleeve.",
    "Somewhere above the bazaar, a falcon turns against the wind.",
)

_FILL = """(form, line) => {
    for (const text of form.querySelectorAll("textarea[required], input[type=text][required]")) {
        if (!text.matches(":disabled")) text.value ||= text.type === "text" ? "The green seal" : line;
    }
    for (const box of form.querySelectorAll("[type=checkbox][required]")) box.checked = true;
    for (const cards of form.querySelectorAll(".cards")) {
        if (cards.querySelector("[data-card]:checked")) continue;
        cards.querySelector("[required][data-card]:enabled")?.click();
    }
}"""


def table_of(campaign_id):
    return f"/console/campaigns/{campaign_id}/table/"


def state(page, name):
    return page.locator("main").get_attribute(f"data-{name}")


def await_version(page, version):
    expect(page.locator("main")).to_have_attribute("data-version", str(version))


def send(page, form):
    """Presses the form's button, and waits for the move to be made."""
    before = int(state(page, "version"))
    key = form.locator("[name=':key']").input_value()
    form.locator(".actions button").press("Enter")
    expect(page.locator(f"[name=':key'][value='{key}']")).to_have_count(0)
    assert not page.locator("[role=alert]").all_inner_texts()
    assert int(state(page, "version")) > before


def make_first_move(page):
    """Waits for the player's move, and makes the one that the page puts first."""
    form = page.locator("#offer-first form")
    form.evaluate(_FILL, LINES[int(state(page, "version")) % len(LINES)])
    send(page, form)


def make_move(page, move_type):
    form = page.locator(f"#move-{move_type}")
    form.evaluate("form => { const fold = form.closest('details'); if (fold) fold.open = true }")
    form.evaluate(_FILL, LINES[0])
    send(page, form)
