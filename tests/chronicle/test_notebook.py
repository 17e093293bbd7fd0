import pytest

from accounts.models import User
from accounts.services import delete_account
from games.archive import output
from games.chronicle import archive, personal
from games.chronicle.markdown import as_blocks, as_html
from play.books.model import Heading, Item, Items, Prose, Table
from tests.chronicle.reading import first, get
from tests.support.tables import gather


def test_an_entry_leads_to_the_plays_that_made_it(told):
    headline, narrated = first(told, "card_played"), first(told, "narrated")
    body = {"name": "The Hospital", "kind": "organisation", "events": [headline["id"]]}
    entry = f"{told.path}/known/{told.host.ok('POST', f'{told.path}/known', body)['id']}"
    for _ in range(2):
        linked = told.players[1].ok("PUT", f"{entry}/plays/{narrated['id']}")
    assert [play["words"] for play in linked["plays"]] == [headline["words"], narrated["words"]]
    assert linked["cards"] == headline["cards"]
    told.host.ok("DELETE", f"{entry}/plays/{headline['id']}")
    assert [play["id"] for play in told.host.ok("GET", entry)["plays"]] == [narrated["id"]]
    assert [len(get(told, "known", kind=kind)["results"]) for kind in ("organisation", "place")] == [1, 0]


def test_an_entry_cannot_link_what_is_not_in_the_chronicle(told):
    for stray in (first(told, "kitty_dealt")["id"], "999999", "x"):
        assert told.host.refused("POST", f"{told.path}/known", {"name": "X", "events": [stray]})[0] == 400
    assert get(told, "known")["results"] == []


def test_a_trump_lists_every_play_of_it(told):
    events, trumps = told.events(), get(told, "trumps")
    assert len(trumps) == 22
    assert sum(trump["plays"] for trump in trumps) > 5
    for trump in trumps:
        plays = [e["words"] for e in events if e["type"] == "card_played" and e["cards"] == [trump["card"]]]
        assert trump["plays"] == len(plays)
        assert [each["words"] for each in get(told, f"trumps/{trump['card']}/plays")["results"]] == plays[
            ::-1
        ]
    assert told.host.refused("GET", f"{told.path}/trumps/cups-3/plays") == (404, "not_found")


def test_a_groups_own_meaning_stands_in_the_list(caller):
    rules = {"meanings": [{"card": "fool", "upright": "Our patron"}]}
    campaign = caller.ok("POST", "/campaigns", {"name": "Ours", "house_rules": rules})["id"]
    assert caller.ok("GET", f"/campaigns/{campaign}/trumps")[0]["upright"] == "Our patron"


def test_no_stale_edit_replaces_newer_text(group):
    entry = group.host.ok("POST", f"{group.path}/known", {"name": "Karam"})["id"]
    page = group.host.ok("POST", f"{group.path}/pages", {"title": "Laws", "text": "One"})["id"]
    for path, field, more in (
        (f"known/{entry}", "notes", {"name": "Karam", "version": 1}),
        (f"pages/{page}", "text", {"title": "Laws", "version": 1}),
        ("trumps/moon", "notes", {"version": 0}),
    ):
        assert group.host.ok("PUT", f"{group.path}/{path}", more | {field: "Newer"})[field] == "Newer"
        refusal = group.players[1].refused("PUT", f"{group.path}/{path}", more | {field: "Older"})
        assert refusal == (412, "stale_version")
    versions = get(group, f"pages/{page}/versions")["results"]
    assert [(each["version"], each["text"]) for each in versions] == [(2, "Newer"), (1, "One")]


def test_a_player_deletes_what_they_began(group):
    page = group.players[1].ok("POST", f"{group.path}/pages", {"title": "Laws", "text": ""})["id"]
    assert group.players[2].refused("DELETE", f"{group.path}/pages/{page}") == (403, "not_yours")
    group.players[1].ok("DELETE", f"{group.path}/pages/{page}")
    assert get(group, "pages") == []


def test_a_page_reads_the_same_with_a_bom_and_crlf(group):
    page = group.host.ok(
        "POST", f"{group.path}/pages", {"title": "A", "text": "\ufeff# Laws\r\n\r\n*Few*\r\n"}
    )
    assert page["html"] == "<h3>Laws</h3>\n<p><em>Few</em></p>\n"


def test_markdown_holds_no_markup_of_its_own():
    html = as_html("<script>x</script> [a](javascript:x) ![b](//example.org/b.png)\n\n| a |\n|--:|\n| b |")
    assert "<table>" in html
    assert not [bad for bad in ("<script", 'href="javascript', "<img", "style=") if bad in html]


def test_markdown_becomes_a_books_blocks():
    assert list(as_blocks("# Laws\n\nBe *just*,\nalways.\n\n1. One\n2. Two\n\n| a |\n|---|\n| b |")) == [
        Heading("Laws"),
        Prose("Be just, always."),
        Items([Item("1. One"), Item("2. Two")]),
        Table(["a"], [["b"]]),
    ]


@pytest.mark.parametrize(
    "text", ["*" * 3000 + "deep" + "*" * 3000, "> " * 3000 + "deep", "- " * 3000 + "deep"]
)
def test_deep_markdown_is_still_written(text):
    assert as_html(f"Start\n\n{text}").startswith("<p>Start")
    assert next(as_blocks(f"Start\n\n{text}")) == Prose("Start")


def papers_of(group):
    return archive.Papers.model_validate_json(
        output.encoded(iter(archive.pack(group.id).items())), strict=True
    )


def test_an_archive_carries_every_paper(told, new_caller):
    line = first(told, "card_played", seat=0)["id"]
    told.host.ok("PUT", f"{told.path}/lines/{line}", {"words": "Edited", "revision": 0})
    told.host.ok("POST", f"{told.path}/known", {"name": "Karam", "events": [line]})
    told.host.ok("PUT", f"{told.path}/trumps/sun", {"notes": "Gold", "version": 0})
    page = told.host.ok("POST", f"{told.path}/pages", {"title": "Laws", "text": "One"})["id"]
    told.host.ok("PUT", f"{told.path}/pages/{page}", {"title": "Laws", "text": "Two", "version": 1})
    answers = {"topics": [{"topic": "pacing", "enjoys": ["brisk"]}], "version": 0}
    told.players[1].ok("PUT", f"{told.path}/checklist", answers)
    packed, copy = papers_of(told), gather(new_caller)
    assert all(vars(packed).values())
    archive.unpack(copy.id, packed)
    assert papers_of(copy) == packed
    assert get(copy, "pages")[0]["version"] == 2
    assert get(copy, "search", q="karam")["papers"]


def test_an_archived_page_from_the_year_one_is_refused(caller):
    papers = {"pages": [{"versions": [{"title": "Laws", "text": "", "at": "0001-01-01T00:00:00+23:00"}]}]}
    problem = caller.post("/campaigns/import", json={"papers": papers}).json()
    assert "papers.pages.0.versions.0.at" in [error["field"] for error in problem["errors"]]


def test_a_deleted_account_takes_its_checklist_and_leaves_the_groups_pages(group):
    leaver = group.players[1]
    page = leaver.ok("POST", f"{group.path}/pages", {"title": "Laws", "text": "Few"})["id"]
    leaver.ok("POST", f"{group.path}/known", {"name": "Karam"})
    leaver.ok("PUT", f"{group.path}/checklist", {"likes": "Heists", "version": 0})
    user = User.objects.get(pk=leaver.id)
    assert [len(list(rows)) for _, rows in personal.written_for_campaigns(user)] == [1, 1, 1]
    delete_account(user)
    [version] = get(group, f"pages/{page}/versions")["results"]
    assert (version["text"], version["author"]) == ("Few", None)
    assert get(group, "known")["results"][0]["name"] == "Karam"
    assert papers_of(group).checklists == ()
