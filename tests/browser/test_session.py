from playwright.sync_api import expect

from tests.browser.checks import PHONE, check
from tests.browser.playing import make_first_move, make_move, state

RESOLUTIONS = {"quick_resolution", "full_resolution"}


def test_a_newcomer_plays_a_session_with_three_stand_ins(visit, new_live_caller):
    page = visit(new_live_caller(), width=PHONE)
    page.get_by_role("link", name="Start a campaign").click()
    page.get_by_label("The campaign's name").fill("The Antioch Circle")
    check(page, "new-campaign")
    page.get_by_role("button", name="Start the campaign").click()
    page.get_by_role("link", name="Choose a character").click()
    check(page, "choose-character")
    page.get_by_role("button", name="Play ").first.click()
    page.get_by_role("link", name="Invite friends or add stand-ins").click()
    for count in (1, 2, 3):
        page.get_by_role("button", name="Add a stand-in").click()
        expect(page.get_by_text("Stand-in", exact=True)).to_have_count(count)
    page.get_by_role("link", name="Go to the table").click()
    make_move(page, "start_session")

    phases = set()
    while True:
        page.locator("#offer-first").wait_for()  # The stand-ins have done what they can.
        phase = state(page, "phase")
        if phases & RESOLUTIONS and page.locator("#move-end_session").count():
            break
        if phase in RESOLUTIONS | {"initial_hands"} and phase not in phases:
            check(page, f"table-{phase}")
        phases.add(phase)
        make_first_move(page)
    assert "newsreel" in phases

    make_move(page, "end_session")
    expect(page.locator("#facts")).to_contain_text("Next seating")
    expect(page.locator("#story")).to_contain_text("The seating is")
