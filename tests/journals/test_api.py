import pytest
from django.contrib import admin

from accounts.models import User
from config.api import openapi_document
from journals import demo
from journals.models import Draft, Journal, Revision
from play.models import Entry, Log
from tests.support.journals import Diary


@pytest.fixture
def diary(caller):
    """Its first Deed is due."""
    return Diary(caller, "physical").with_knight().move("draw", card="Ace of Cups")


def revisions(diary, entry="deed-1"):
    listed = diary.caller.ok("GET", f"{diary.path}/entries/{entry}/revisions")["results"]
    return [(each["kind"], each["text"]) for each in listed]


def test_a_client_that_knows_no_rule_plays_to_the_end(caller):
    diary, phases, version = Diary(caller), set(), 0
    assert [game["id"] for game in caller.ok("GET", "/inbox")["results"]] == [diary.id]
    while diary.view["legal_moves"]:
        version += 1
        assert diary.go_on().view["version"] == version
        phases.add(diary.view["phase"])
    assert phases == {"creation", "deed", "chanson", "epilogue", "ended"}
    assert caller.ok("GET", diary.path) == diary.view
    assert caller.ok("GET", "/inbox")["results"] == []


def test_graphql_plays_the_same_game(caller):
    made = caller.graphql('mutation { createJournal(input: {title: "Q", deck: "physical"}) { id } }')
    draw = """mutation($id: ID!) {
        makeJournalMove(journal: $id, input: {draw: {card: "IX of Pentacles"}}) { origins { card } } }"""
    journal = made["data"]["createJournal"]["id"]
    assert caller.graphql(draw, id=journal)["data"]["makeJournalMove"] == {"origins": [{"card": "coins-9"}]}
    assert caller.graphql(draw, id=journal)["errors"][0]["extensions"]["code"] == "already_drawn"


def test_no_shape_shares_a_name_with_another_games():
    assert [name for name in openapi_document()["components"]["schemas"] if "journals__" in name] == []


def test_an_unknown_card_is_malformed(diary):
    diary.go_on()
    assert diary.caller.refused("POST", f"{diary.path}/moves", {"type": "draw", "card": "x"}) == (
        400,
        "unknown_card",
    )


def test_a_draft_is_kept_until_its_entry_is_written(diary):
    diary.caller.ok("PUT", f"{diary.path}/drafts/deed-1", {"text": "I sat"})
    assert [draft["text"] for draft in diary.caller.ok("GET", f"{diary.path}/drafts")] == ["I sat"]
    assert diary.caller.ok("GET", diary.path)["version"] == diary.view["version"]
    diary.move("write_deed", text="I sat still.")
    assert (diary.caller.ok("GET", f"{diary.path}/drafts"), revisions(diary)) == (
        [],
        [("saved", "I sat still.")],
    )
    assert diary.caller.refused("PUT", f"{diary.path}/drafts/deed-9", {"text": "x"}) == (404, "not_found")


def test_the_console_shows_a_draft_to_its_writer_alone(diary, new_caller, client):
    diary.caller.ok("PUT", f"{diary.path}/drafts/deed-1", {"text": "PRIVATE"})
    other = Diary(new_caller(), "physical").with_knight().move("draw", card="Ace of Cups")
    for each in (diary, other, diary):
        client.force_login(User.objects.get(pk=each.caller.id))
        assert ("PRIVATE" in client.get(f"/console{each.path}/").text) == (each is diary)


def test_two_devices_lose_no_draft(diary):
    path = f"{diary.path}/drafts/deed-1"
    diary.caller.ok("PUT", path, {"text": "Phone, first"})
    diary.caller.ok("PUT", path, {"text": "Phone", "replaces": 1})
    diary.caller.ok("PUT", path, {"text": "Laptop"})
    diary.move("write_deed", text="Tablet")
    assert diary.caller.refused("PUT", path, {"text": "Late"}) == (412, "stale_version")
    assert revisions(diary) == [
        ("refused", "Late"),
        ("saved", "Tablet"),
        ("draft", "Laptop"),
        ("draft", "Phone"),
    ]


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}])
def test_a_stale_edit_is_refused_and_its_text_is_kept(diary, headers):
    path = f"{diary.move('write_deed', text='First').path}/entries/deed-1"
    diary.caller.ok("PUT", path, {"text": "Second", "revision": 1})
    stale = {"text": "Stale", "revision": 1}
    assert diary.caller.refused("PUT", path, stale, headers=headers) == (412, "stale_version")
    assert revisions(diary) == [("refused", "Stale"), ("saved", "Second"), ("saved", "First")]
    assert diary.caller.ok("GET", diary.path)["years"][0]["deeds"][0]["entry"]["text"] == "Second"


def test_a_stale_move_keeps_its_text(diary):
    seen = {"If-Match": f'"{diary.view["version"]}"'}
    diary.move("write_deed", text="First").move("draw", card="tower")
    late = {"type": "write_deed", "text": "Late"}
    assert diary.caller.refused("POST", f"{diary.path}/moves", late, headers=seen) == (412, "stale_version")
    assert revisions(diary)[0] == ("refused", "Late")


def test_an_entry_has_a_limit_and_cannot_be_emptied(diary):
    too_long = {"type": "write_deed", "text": "x" * 50_001}
    assert diary.caller.refused("POST", f"{diary.path}/moves", too_long) == (400, "malformed")
    diary.move("write_deed", text="x" * 50_000)
    assert diary.caller.refused("PUT", f"{diary.path}/entries/deed-1", {"text": " ", "revision": 1})[0] == 400


def test_a_title_and_a_trait_are_mended_and_taking_back_keeps_them(diary):
    diary.go_on().caller.ok("PATCH", diary.path, {"title": "Salt"})
    diary.caller.ok("PATCH", f"{diary.path}/traits/trait-2", {"name": "Hawking"})
    assert diary.move("take_back").view["traits"][0]["name"] == "Hawking"
    assert diary.caller.ok("GET", "/journals")["results"][0]["title"] == diary.view["title"] == "Salt"


def test_a_link_shows_the_story_alone_until_it_is_revoked(diary, client):
    diary.move("set_boundary", kind="line", topic="PRIVATE").move("share_stars_and_wishes", star="PRIVATE")
    diary.move("write_deed", text="PRIVATE").move("take_back").move("write_deed", text="<b>Public</b>")
    diary.caller.ok("PUT", f"{diary.path}/drafts/deed-1", {"text": "PRIVATE", "revision": 2})
    link = diary.caller.ok("POST", f"{diary.path}/link")
    places = (link["url"], f"/api/v1/shared-journals/{link['link']}")
    for shown in map(client.get, places):
        assert ("Public" in shown.text, "PRIVATE" in shown.text, diary.id in shown.text) == (
            True,
            False,
            False,
        )
    assert "&lt;b&gt;Public" in client.get(link["url"]).text
    diary.caller.ok("DELETE", f"{diary.path}/link")
    assert diary.shared().link != link["link"]
    assert [client.get(place).status_code for place in places] == [404, 404]


def test_the_operator_cannot_read_a_journal(diary, client):
    assert not any(map(admin.site.is_registered, (Journal, Revision, Draft, Log, Entry)))
    client.force_login(User.objects.create_superuser("operator"))
    for page in ("", "story/", "book/", "entries/prologue/", "traits/trait-2/", "delete/"):
        assert client.get(f"/console{diary.path}/{page}").status_code == 404
    assert client.get(f"/console/exports/{diary.id}/").status_code == 404


def test_deleting_a_journal_leaves_nothing(diary):
    diary.go_on().caller.ok("DELETE", diary.path)
    assert [model.objects.count() for model in (Journal, Revision, Log, Entry)] == [0, 0, 0, 0]


def test_the_demo_has_one_finished_journal(caller, client):
    user = User.objects.get(pk=caller.id)
    ((_, path),) = {*demo.furnish(user), *demo.furnish(user)}
    client.force_login(user)
    assert "I do not intend to." in client.get(path).text
    view = caller.ok("GET", f"/journals/{user.journals.get().pk}")
    assert (view["phase"], view["ending"]["cause"]) == ("ended", "fourth_king")
