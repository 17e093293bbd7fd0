from playwright.sync_api import expect

from tests.browser.checks import PHONE, check


def test_a_newcomer_builds_a_character_from_blank_on_a_phone(visit, new_live_caller):
    page = visit(new_live_caller(), "/console/characters/", width=PHONE)
    page.get_by_role("link", name="New character").click()
    check(page, "character-start")
    page.get_by_role("link", name="Start from blank for Star, Moon, and Cross").click()
    points = page.locator("#points")
    expect(points).to_contain_text("10Character Points left")
    check(page, "character-builder")

    page.get_by_label("Name", exact=True).fill("Nura")
    page.get_by_role("button", name="Raise Air").press("Enter")
    expect(points).to_contain_text("9Character Points left")
    expect(page.locator("#coins-ranges")).to_contain_text("up to Knight")
    typed = {
        "attributes.cups": "8",
        "professions.0.name": "Alchemist",
        "professions.1.name": "Scribe",
        "professions.2.name": "Singer",
        "cultures.0.name": "Arab",
        "practiced_rite": "Sunni",
        "motivations.4.name": "Her mother",
        "motivations.5.name": "Her son",
        "motivations.6.name": "Her teacher",
        "concessions.0.name": "In debt",
        "concessions.1.name": "Vain",
    }
    for name, value in typed.items():
        page.locator(f'[name="{name}"]').fill(value)
    expect(page.locator("#tasks li")).to_have_text(["Spend 1 more Character Point."])
    page.get_by_role("button", name="Add to Professions").click()
    page.keyboard.type("Thief")
    page.locator('[name="professions.3.level"]').select_option("hobby")
    expect(points).to_contain_text("Ready to play")

    page.context.set_offline(True)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#connection")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Nura Ready")
    expect(page.get_by_text("Thief")).to_be_visible()
    check(page, "character-sheet")


def test_a_ready_made_amberite_is_changed_printed_and_deleted(visit, new_live_caller):
    page = visit(new_live_caller(), "/console/characters/new/?ruleset=amber", dark=True)
    page.get_by_role("link", name="Isaude").click()
    page.get_by_label("Class", exact=True).select_option("adult-amberite")
    expect(page.locator("#points")).to_contain_text("5Character Points left")
    check(page, "character-builder-amber")
    page.get_by_label("Psyche", exact=True).fill("6")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Basic Trump Tricks")).to_be_visible()
    check(page, "character-sheet-amber")
    assert page.pdf().count(b"/Type /Page\n") == 1

    page.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Nobody yet")).to_be_visible()


def test_the_rules_read_well_on_a_phone_without_logging_in(visit):
    page = visit(None, "/rules/", width=PHONE, dark=True)
    page.get_by_role("link", name="Star, Moon, and Cross").click()
    page.get_by_role("link", name="Joint Actions").click()
    check(page, "rules")
