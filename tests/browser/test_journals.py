from playwright.sync_api import expect

from tests.browser.checks import PHONE, check, photograph
from tests.support.journals import KNIGHT, Diary


def press(page, name):
    """With the keyboard, since two quick taps count as one."""
    version = page.locator("main").get_attribute("data-version")
    page.get_by_role("button", name=name).press("Enter")
    expect(page.locator("main")).not_to_have_attribute("data-version", version)


def draw(page, card):
    page.get_by_label("What did you draw?").fill(card)
    press(page, "Read this card")


def create(page, name):
    page.get_by_label("In a few words").fill(name)
    press(page, "Create this")


def write(page, text):
    page.get_by_label("Your Deed").fill(text)
    press(page, "Set down the Deed")


def test_a_year_on_a_phone_ends_in_a_book(visit, new_live_caller):
    caller = new_live_caller()
    page = visit(caller, "/console/journals/new/", width=PHONE)
    page.get_by_label("Title").fill("The Salt Road")
    page.get_by_label("I have my own cards").check()
    page.get_by_role("button", name="Open the journal").click()
    for card in ("4 of cups", "K of Swords", "IX wands", "the hanged man"):
        draw(page, card)
    page.get_by_label("Name", exact=True).fill(KNIGHT["name"])
    for kind in ("passions", "bindings"):
        for number, name in enumerate(KNIGHT[kind]):
            page.locator(f"[name='{kind}.{number}']").fill(name)
    photograph(page, "journal-creation")
    press(page, "Ride out")

    draw(page, "the fool")
    create(page, "Wren <b>")
    page.get_by_label("Your Deed").fill("I caught a thief")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    address = page.url
    page = visit(caller, address, width=PHONE)
    expect(page.get_by_label("Your Deed")).to_have_value("I caught a thief")
    photograph(page, "journal-deed")
    write(page, "I caught a thief putting oats into my saddlebag.")

    page.get_by_label("What did you draw?").fill("Fool")
    page.get_by_role("button", name="Read this card").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("drawn already")
    draw(page, "9 wands")
    photograph(page, "journal-course")
    page.get_by_label("Pay.").check()
    press(page, "Take this course")
    page.get_by_label("Wren <b>").check()
    check(page, "journal-strike")
    press(page, "Strike it")
    expect(page.locator("#sheet s")).to_have_text("Wren <b>")
    press(page, "Take back the strike")
    page.get_by_label("A ring").check()
    press(page, "Strike it")
    write(page, "I paid with my ring.")
    for card in ("ace of cups", "emperor", "7 pentacles"):
        draw(page, card)
        if card == "7 pentacles":
            create(page, "Humming")
        write(page, f"Then came the {card}.")
    page.get_by_label("Theme").fill("The Question")
    page.get_by_label("Your Chanson").fill("I came nearer than I ever would again.")
    photograph(page, "journal-chanson")
    press(page, "Close the year")
    expect(page.get_by_role("heading", name="Turn card 1 of year 2.")).to_be_visible()

    page.get_by_role("link", name="Story").click()
    expect(page.get_by_role("heading", name="The Question")).to_be_visible()
    check(page, "journal-story")
    page.get_by_role("link", name="Book", exact=True).click()
    page.get_by_role("button", name="Make a read-only link").click()
    page.get_by_role("button", name="Markdown").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download Markdown").click()
    assert "Year 1: The Question" in download.value.path().read_text()
    check(page, "journal-book")


def test_an_edit_from_a_stale_page_keeps_both_texts(visit, new_live_caller):
    diary = Diary(new_live_caller(), "physical").with_knight()
    diary.move("draw", card="cups-1").move("write_deed", text="First")
    page = visit(diary.caller, f"/console{diary.path}/entries/deed-1/", width=PHONE)
    diary.caller.ok("PUT", f"{diary.path}/entries/deed-1", {"text": "From the laptop", "revision": 1})
    page.get_by_label("Text").fill("From the phone")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("blockquote")).to_have_text("From the laptop")
    expect(page.get_by_label("Text")).to_have_value("From the phone")
    photograph(page, "journal-stale")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#deed-1")).to_contain_text("From the phone")
