"""Several browsers at one table."""

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, PHONE, check, photograph
from tests.browser.playing import await_version, make_first_move, make_move, state, table_of
from tests.support.clients import PASSWORD

MARKUP = '<img src=x onerror="alert(1)"> & <b>bold</b>'


def events(group, type):
    page = group.host.ok("GET", f"{group.path}/events?limit=500")
    return [event for event in page["results"] if event["type"] == type]


def until_offered(group, type):
    """Plays on until the awaited seat is offered that move, and gives the seat."""
    view = group.view()
    while True:
        seat = view["waiting_on"][0]
        moves = group.view(seat)["legal_moves"]
        if any(move["type"] == type for move in moves):
            return seat
        view = group.move(seat, **moves[0]["example"])


def at_the_newsreel(group, visit, **options):
    """The page of the player who starts the Headline, and another seat."""
    [seat] = group.play_until("newsreel")["waiting_on"]
    return visit(group.players[seat], table_of(group.id), **options), (seat + 1) % 3


def test_three_browsers_play_a_session_and_see_each_others_moves(live_group, visit):
    looks = ((DESKTOP, False), (PHONE, True), (PHONE, False))
    pages = [
        visit(player, table_of(live_group.id), width=width, dark=dark)
        for player, (width, dark) in zip(live_group.players, looks, strict=True)
    ]
    for page in pages:
        page.evaluate("() => { window.neverReloaded = true }")
    make_move(pages[0], "start_session")
    live_group.play_until("newsreel")

    while (view := live_group.view())["phase"] == "newsreel":
        mover = pages[view["waiting_on"][0]]
        await_version(mover, view["version"])
        expect(mover).to_have_title("Your move · The Antioch Circle · Trionfi")
        make_first_move(mover)
        played = events(live_group, "card_played")[-1]
        for page in pages:
            expect(page.locator(f"#event-{played['id']}")).to_contain_text(played["words"])

    view = live_group.play_until("turn")
    await_version(pages[0], view["version"])
    make_move(pages[0], "end_session")
    for seat, page in enumerate(pages):
        expect(page.locator("#facts")).to_contain_text("Next seating")
        hand = page.locator("#hand .card").evaluate_all("cards => cards.map(card => card.value)")
        assert sorted(hand) == sorted(live_group.view(seat)["you"]["hand"])
        assert page.evaluate("() => window.neverReloaded")
    check(pages[1], "table-dark")


def test_tapping_a_card_picks_it_or_says_why_not(live_group, visit):
    page, _ = at_the_newsreel(live_group, visit, width=PHONE)
    page.locator("#hand .card").first.click()
    expect(page.locator("#card-note")).to_contain_text("No move takes this card now.")
    page.keyboard.press("Escape")

    card = live_group.view()["kitty"][3]
    page.locator("#kitty .card").nth(3).click()
    expect(page.locator("#offer-first .meaning")).not_to_be_empty()
    page.keyboard.type(MARKUP)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#story .prose").last).to_have_text(MARKUP)
    expect(page.locator("#prompt")).to_be_focused()
    assert events(live_group, "card_played")[0]["cards"] == [card]

    page.locator("#kitty .card").first.click()
    expect(page.locator("#card-note")).to_contain_text("It is not your move.")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Safety and tools").click()
    check(page, "table-tools")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Why can't I do something else?").click()
    expect(page.get_by_text("The table is not waiting for you")).to_be_visible()
    photograph(page, "why")


def test_typed_text_survives_an_update_an_error_a_lost_connection_and_a_reload(live_group, visit):
    page, other = at_the_newsreel(live_group, visit)
    words, button = page.get_by_label("Interpretation"), page.locator("#offer-first .actions button")
    page.locator("#kitty .card").first.click()
    page.keyboard.type("The bells")
    live_group.move(other, "table_talk", text="Take your time")
    expect(page.locator("#talk")).to_contain_text("Take your time")
    expect(page.locator("#story")).not_to_contain_text("Take your time")
    page.keyboard.type(" ring")
    expect(words).to_have_value("The bells ring")

    words.fill(too_long := "bell " * 2001)
    button.press("Enter")
    expect(words).to_have_attribute("aria-invalid", "true")
    expect(words).to_have_value(too_long)

    words.fill("The bells ring")
    page.context.set_offline(True)
    button.press("Enter")
    expect(page.locator("#connection")).to_contain_text("kept")
    live_group.move(other, "table_talk", text="Are you there?")
    page.context.set_offline(False)
    expect(page.locator("#talk")).to_contain_text("Are you there?")
    page.reload()
    expect(words).to_have_value("The bells ring")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/table/", lose_the_reply, times=1)
    button.press("Enter")
    expect(page.locator("#story")).to_contain_text("The bells ring")
    assert [event["words"] for event in events(live_group, "card_played")] == ["The bells ring"]


def test_words_are_given_back_when_the_table_moves_on_without_them(live_group, visit):
    page, _ = at_the_newsreel(live_group, visit)
    page.get_by_label("Interpretation").fill("A long thought")
    live_group.step()
    expect(page.locator(".notice.warning")).to_contain_text("A long thought")


def test_a_double_tap_makes_one_move(live_group, visit):
    page = visit(live_group.host, table_of(live_group.id))
    before = int(state(page, "version"))
    page.get_by_role("button", name="Start session 1").dblclick(delay=60)
    expect(page.locator("#story")).to_contain_text("Session 1 begins.")
    page.locator("#talk textarea").fill("Hello")
    page.keyboard.press("Enter")
    expect(page.locator("#talk .log")).to_contain_text("Hello")
    expect(page.locator("#talk textarea")).to_have_value("")
    assert live_group.view()["version"] == before + 2


def test_a_stranger_signs_up_from_an_invitation_link(live_group, visit):
    host = visit(live_group.host, f"/console{live_group.path}/players/", dark=True)
    host.get_by_role("button", name="Make a link").click()
    expect(host.get_by_label("Link for players")).to_have_count(3)
    check(host, "players")
    guest = visit(None, host.get_by_label("Link for players").first.input_value(), width=PHONE)
    check(guest, "invitation")
    guest.get_by_label("Username").fill(f"guest-{live_group.id[-6:]}")
    guest.get_by_label("Password").fill(PASSWORD)
    guest.keyboard.press("Enter")
    expect(guest.get_by_role("link", name="Choose a character")).to_be_visible()
    assert len(live_group.view()["seats"]) == 4


def test_an_x_card_and_a_pause_reach_everyone(live_group, visit):
    page, other = at_the_newsreel(live_group, visit, width=PHONE)
    page.get_by_role("button", name="Safety and tools").click()
    page.get_by_role("button", name="Play an X, N or O card").click()
    expect(page.get_by_role("alert")).to_contain_text("The X card is up.")
    expect(page.locator("#tools")).to_be_hidden()
    assert live_group.view(other)["safety"]["card"] == "x"
    live_group.move(other, "pause")
    expect(page.locator("#paused")).to_be_visible()
    check(page, "table-safety")
    page.get_by_role("button", name="Resume play").press("Enter")
    expect(page.locator("#offer-first")).to_be_visible()


def test_rows_are_added_and_removed_and_outlast_a_reload(live_group, visit):
    seat = until_offered(live_group, "call_quick_resolution")
    live_group.move(seat, "call_quick_resolution", stakes_type="challenge")
    until_offered(live_group, "set_challenges")

    page = visit(live_group.players[seat], table_of(live_group.id))
    form = page.locator("#move-set_challenges")
    for obstacle in ("The wall", "The dog"):
        form.get_by_role("button", name="Add").click()
        form.locator(".row").last.get_by_label("Swords").check()
        form.get_by_label("Rank").last.fill("9")
        form.get_by_label("Obstacle").last.fill(obstacle)
    form.get_by_role("button", name="Remove").first.click()
    page.reload()
    make_move(page, "set_challenges")
    challenges = live_group.view()["resolution"]["challenges"]
    assert [(one["suit"], one["rank"], one["obstacle"]) for one in challenges] == [
        ("swords", 9, "The wall"),
        ("swords", 9, "The dog"),
    ]
