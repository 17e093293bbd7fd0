from playwright.sync_api import expect

from tests.browser.checks import PHONE, check, photograph


def start(page, kind, name):
    page.goto("/console/patterns/new/")
    page.get_by_role("link", name=kind).click()
    page.get_by_label("Name", exact=True).fill(name)


def part(within, role, facet, boon):
    if role in ("Umbral", "Nimbed"):
        within.get_by_role("button", name=f"Add {role}").click()
    within.get_by_label(f"{role} Facet").last.select_option(facet)
    within.get_by_label(f"{role} Boon").last.fill(str(boon))


def fill_annex(within, kind, *boons):
    within.get_by_label("Type").select_option(kind)
    roles = zip(
        ("Root", "Channel", "Umbral", "Nimbed"), ("trial", "zeal", "burden", "key"), boons, strict=False
    )
    for role, facet, boon in roles:
        part(within, role, facet, boon)


def add_annex(page, kind, *boons):
    page.get_by_role("button", name="Add an Annex").click()
    fill_annex(page.get_by_role("group", name="Other Annex").last, kind, *boons)


def add_hitch(page, boon):
    page.get_by_role("button", name="Add a Hitch").click()
    part(page, "Hitch", "sin", boon)


def test_a_referee_builds_a_sword_on_a_phone_and_charges_it(visit, new_live_caller):
    page = visit(new_live_caller(), "/console/patterns/", width=PHONE)
    page.get_by_role("link", name="New Pattern").click()
    photograph(page, "pattern-start")
    start(page, "Descendant", "Old sword")
    page.get_by_label("Incarna").select_option("trial")
    page.get_by_label("Made by a").select_option("hero")
    fill_annex(page.get_by_role("group", name="Master Annex"), "talent", 14, 16, 12, 16)
    add_annex(page, "skill", 13, 14)
    expect(page.locator("#tasks")).to_contain_text("no Hitch means no Skills")
    check(page, "pattern-builder")
    add_hitch(page, 8)
    for label, choice in (("Commonality", "uncommon"), ("State", "like-new"), ("Age", "old")):
        page.get_by_label(label, exact=True).select_option(choice)
    expect(page.locator("#total")).to_have_text("47 Chi Follows the rules")
    expect(page.locator("#steps")).to_contain_text("Boon 28 + Nimbeds 16 − Umbrals 12 + Proficiencies 4 = 36")
    page.get_by_role("button", name="Save").click()

    page.get_by_label("Amount").fill("30")
    page.get_by_role("button", name="Store").click()
    expect(page.get_by_role("alert")).to_contain_text("Only a Hero or a Yarn-Teller")
    page.get_by_label("Stored by a").select_option("hero")
    page.get_by_role("button", name="Store").click()
    page.get_by_label("Gain an Edge").select_option("better")
    page.get_by_role("button", name="Gain").click()
    expect(page.get_by_role("article")).to_contain_text("Bonus to rolls: 1")
    page.get_by_role("button", name="Roll").click()
    expect(page.locator("#roll")).to_contain_text("Better +1")
    check(page, "pattern-card")


def test_a_farmhouse_a_guild_and_a_monster(visit, new_live_caller):
    page = visit(new_live_caller(), "/console/patterns/")

    def save(name, price):
        expect(page.locator("#total")).to_have_text(f"{price} Chi Follows the rules")
        photograph(page, f"pattern-{name}")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("article")).to_contain_text(f"{price} Chi")

    start(page, "Location", "Farmhouse")
    page.get_by_label("Second Facet").select_option("nature")
    page.get_by_label("Size", exact=True).select_option(label="Farmhouse, cargo ship (13)")
    add_annex(page, "skill", 13, 15)
    add_annex(page, "power", 13, 13)
    page.get_by_role("button", name="Remove this Annex").last.click()
    save("farmhouse", 35)

    start(page, "Pact", "Guild")
    page.get_by_label("Members", exact=True).fill("120")
    page.get_by_label("Leader's Boon").fill("33")
    save("guild", 35)

    start(page, "Extra", "Troll")
    master = page.get_by_role("group", name="Master Annex")
    master.get_by_label("Type").select_option("personality")
    part(master, "Persona", "fury", 15)
    part(master, "Core", "nature", 14)
    add_hitch(page, 12)
    save("monster", 8 + 27 - 12)

    page.goto("/console/patterns/")
    photograph(page, "pattern-library")
    page.get_by_role("searchbox").fill("farm")
    page.get_by_role("button", name="Search").click()
    expect(page.locator("main .rows li")).to_have_text(["FarmhouseLocation35 Chi"])
    check(page, "pattern-search")
