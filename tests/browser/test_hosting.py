import codecs
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.checks import PHONE, check, photograph


def test_a_host_runs_the_campaign_from_its_settings(visit, live_group, new_live_caller):
    group = live_group
    watcher = group.admit(new_live_caller(), "spectator")
    group.play_until("newsreel")
    names = [seat["character"]["name"] for seat in group.view()["seats"]]
    page = visit(group.host, f"/console{group.path}/settings/", width=PHONE)

    page.get_by_label("2 days").check()
    page.get_by_role("button", name="Save the deadline").click()
    page.get_by_role("link", name="Change the house rules").click()
    page.get_by_label("Decks").fill("4")
    check(page, "house-rules")
    page.get_by_role("button", name="Save the house rules").click()
    expect(page.get_by_text("4 decks in the shoe")).to_be_visible()
    check(page, "settings")
    assert group.view()["deadline"]["minutes"] == 2880

    page.get_by_role("link", name=names[1]).click()
    page.get_by_role("link", name="Correct the sheet").click()
    page.get_by_label("Character points").fill("3")
    check(page, "correct-sheet")
    page.get_by_role("button", name="Correct the sheet").click()
    page.get_by_role("link", name=names[1]).click()
    assert group.events()[-1]["text"].endswith("sheet: character points from 0 to 3.")

    page.get_by_role("button", name="Make a link to this seat").click()
    page.get_by_label(watcher.username).check()
    check(page, "manage-seat")
    page.get_by_role("button", name="Hand it over").click()
    expect(page.get_by_role("listitem").filter(has_text=names[1])).to_contain_text(watcher.username)

    page.get_by_role("link", name=names[2]).click()
    page.get_by_text("Make this player the host").click()
    page.get_by_role("button", name="Pass on the host's role").click()
    page.get_by_text("Leave the campaign").click()
    check(page, "leave")
    page.get_by_role("button", name="Leave").click()
    expect(page.get_by_text("You have left")).to_be_visible()
    assert (group.view(2)["host"], group.view(2)["seats"][0]["vacant"]) == (2, True)


def test_an_archive_is_imported_and_a_player_claims_a_seat(visit, live_group, new_live_caller, tmp_path):
    group, file = live_group, tmp_path / "campaign.json"
    group.play_until("newsreel")
    export = group.host.ok("POST", f"{group.path}/exports", {"format": "json"})
    page = visit(new_live_caller(), "/console/campaigns/import/", width=PHONE)
    while (reply := group.host.get(f"/exports/{export['id']}/file")).status_code == 409:
        page.wait_for_timeout(50)

    for content, told in (
        (reply.content[:-9], "not a whole campaign archive"),
        (reply.content, "is imported"),
    ):
        file.write_bytes(codecs.BOM_UTF8 + content)
        page.get_by_label("The archive").set_input_files(file)
        page.get_by_role("button", name="Import it").click()
        expect(page.get_by_text(told)).to_be_visible()
        check(page, f"import-{told.split()[0]}")

    page.get_by_role("link", name="Manage").nth(1).click()
    guest = visit(new_live_caller(), page.get_by_label("Link to this seat").input_value(), width=PHONE)
    photograph(guest, "claim")
    guest.locator("main").get_by_role("button").first.click()
    guest.wait_for_url("**/table/")
    expect(guest.locator("main")).to_contain_text(group.view()["seats"][1]["character"]["name"])
    photograph(guest, "claimed")


def test_a_deadline_is_shown_in_the_readers_zone_as_it_changes(visit, live_group):
    group = live_group
    group.play_until("newsreel")
    page = visit(group.host, f"/console{group.path}/table/", zone="Asia/Kolkata")
    for minutes in (1440, 2000):
        group.host.ok("PUT", f"{group.path}/deadline", {"minutes": minutes})
        due = datetime.fromisoformat(group.view()["deadline"]["due"]).astimezone(ZoneInfo("Asia/Kolkata"))
        expect(page.locator("#deadline")).to_contain_text(f"{due:%Y, %H:%M} GMT+5:30")
    check(page, "deadline")
