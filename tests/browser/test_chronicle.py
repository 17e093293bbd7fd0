"""A newcomer reads a played session, edits it, adds to the notebook and fills in the checklist."""

from playwright.sync_api import expect

from tests.browser.checks import check

TOLD = {
    "interpretation": "A caravan from Aleppo is three days late, and the price of saffron has doubled.",
    "narration": "The gatekeeper takes the purse, and looks long at the hills while the mules go by.",
    "title": "At the Iron Gate",
    "setting": "Dusk, and rain on the old wall. The last carts are being searched.",
    "action": "I try to bribe the gatekeeper.",
    "stakes": "If he refuses, the alembic is found.",
    "scene": "She is grinding lapis when the knock comes.",
}


def play_a_turn(group):
    """Up to the first narration. Gives the narrator."""
    while True:
        seat, example = group.next_move()
        group.move(seat, **example | {field: words for field, words in TOLD.items() if field in example})
        if example["type"] == "narrate":
            return group.players[seat]


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_story_is_read_edited_searched_and_noted(visit, live_group):
    narrator = play_a_turn(live_group)
    page = visit(narrator, f"/console{live_group.path}/table/", width=360)
    follow(page, "Read it all")
    expect(page.get_by_text(TOLD["narration"])).to_be_visible()
    check(page, "chronicle")
    follow(page, "Read from the start")
    expect(page.get_by_role("heading", name="The Newsreel")).to_be_visible()
    follow(page, "Introductions")
    follow(page, "At the Iron Gate")
    expect(page.get_by_text(TOLD["setting"])).to_be_visible()
    check(page, "scene")

    page.get_by_role("link", name="Edit").last.click()
    page.get_by_text("Add a new entry").click()
    page.get_by_label("Name").fill("Yusuf the gatekeeper")
    press(page, "Add to the list")
    expect(page.get_by_text("Linked")).to_be_visible()
    line = page.url.split("/")[-2]
    narrator.ok("PUT", f"{live_group.path}/lines/{line}", {"words": "From another phone.", "revision": 0})
    page.get_by_label("Your words").fill("The gatekeeper pockets the purse.")
    press(page, "Save the words")
    expect(page.get_by_text("From another phone.")).to_be_visible()
    expect(page.get_by_label("Your words")).to_have_value("The gatekeeper pockets the purse.")
    check(page, "moment")
    press(page, "Replace it with mine")
    expect(page.locator(":target")).to_contain_text("pockets the purse")

    follow(page, "Search")
    page.get_by_role("searchbox").fill("gatekeepers")
    press(page, "Search")
    expect(page.locator("mark")).to_have_count(3)
    check(page, "search")
    follow(page, "Yusuf")
    expect(page.get_by_text("pockets the purse")).to_be_visible()
    check(page, "known-entry")

    follow(page, "Trumps")
    check(page, "trumps")
    page.get_by_role("link").filter(has_text=" play").last.click()
    page.get_by_label("Our notes").fill("It always means the Hospital is watching.")
    press(page, "Save the notes")
    check(page, "trump")
    follow(page, "World")
    page.get_by_label("Title").fill("The Circle")
    page.get_by_label("Text").fill("# Laws\n\n- No gold is made for *princes*.")
    press(page, "Save the page")
    expect(page.get_by_role("heading", name="Laws")).to_be_visible()
    check(page, "setting-page")


def test_the_checklist_shows_where_the_group_differs(visit, live_group):
    topics = [
        {"topic": "pacing", "enjoys": ["slow"], "note": "I like markets."},
        {"topic": "conflict", "enjoys": ["none", "social"]},
    ]
    live_group.players[1].ok("PUT", f"{live_group.path}/checklist", {"topics": topics, "version": 0})
    page = visit(live_group.host, f"/console{live_group.path}/table/", width=360, dark=True)
    follow(page, "First Session Checklist")
    follow(page, "Give my answers")
    for choice in ("Cut to what matters", "Quarrels and rivalry", "may never kill"):
        page.get_by_label(choice).check()
    page.get_by_role("group", name="Pacing").get_by_label("This matters to me").check()
    page.get_by_label("Pet peeves").fill("Waking up to find it was a dream.")
    check(page, "my-checklist")
    press(page, "Save my answers")
    expect(page.get_by_text("No common ground", exact=True)).to_be_visible()
    expect(page.get_by_text("Script immunity", exact=True)).to_be_visible()
    check(page, "checklist")
