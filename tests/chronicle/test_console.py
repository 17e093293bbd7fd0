import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.chronicle.reading import event, first, get
from tests.support.stories import append, tell

MARKUP = "<script>alert(1)</script> gold"


def furnish(group):
    """Puts markup everywhere that a player can write, and gives the address of every page."""
    host, framed = group.host, first(group, "scene_framed", seat=0)["id"]
    host.ok("PUT", f"{group.path}/lines/{framed}", {"title": MARKUP, "words": MARKUP, "revision": 0})
    group.move(0, "table_talk", text=MARKUP)
    facts = dict.fromkeys(("name", "home", "relation", "notes"), MARKUP)
    entry = host.ok("POST", f"{group.path}/known", facts | {"events": [framed]})["id"]
    page = host.ok("POST", f"{group.path}/pages", {"title": MARKUP, "text": MARKUP})["id"]
    trump = max(get(group, "trumps"), key=lambda each: each["plays"])["card"]
    host.ok("PUT", f"{group.path}/trumps/{trump}", {"notes": MARKUP, "version": 0})
    answers = {"topics": [{"topic": "pacing", "note": MARKUP}], "likes": MARKUP, "version": 0}
    host.ok("PUT", f"{group.path}/checklist", answers)
    chronicle = [
        "",
        "sessions/1/",
        f"scenes/{framed}/",
        f"lines/{framed}/",
        "talk/",
        "search/?q=gold+alert",
        "book/",
    ]
    lore = ["", f"known/{entry}/", "trumps/", f"trumps/{trump}/", "pages/"]
    lore += [f"pages/{page}/{part}" for part in ("", "edit/", "edit/?from=1", "versions/")]
    pages = [*(f"chronicle/{each}" for each in chronicle), *(f"notebook/{each}" for each in lore)]
    return [
        f"/console{group.path}/{each}" for each in (*pages, "notebook/checklist/", "notebook/checklist/mine/")
    ]


def test_every_page_keeps_text_as_text_and_is_for_members_only(group, browse, new_caller):
    pages = furnish(tell(group))
    host, stranger = browse(group.host), browse(new_caller())
    spectator = browse(group.admit(new_caller(), "spectator"))
    for page in pages:
        shown = host.get(page)
        assert shown.status_code == 200
        assert "<script>alert" not in shown.text
        assert "&lt;script&gt;" in shown.text or page.endswith("book/"), page
        assert stranger.get(page).status_code == 404
        assert spectator.get(page).status_code == (403 if "edit/" in page or "mine/" in page else 200)
    assert "gold" not in spectator.get(pages[-2]).text


def test_a_page_runs_as_many_queries_with_a_longer_log(group, browse):
    pages, host = furnish(tell(group)), browse(group.host)

    def counts():
        host.get(pages[0])
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                host.get(page)
            yield len([query for query in queries if "doors_tally" not in query["sql"]])

    young = list(counts())
    tell(tell(group, 2), 2)
    assert list(counts()) == young
    assert max(young) <= 14


def test_a_stale_edit_keeps_what_was_typed_and_can_then_be_saved(group, browse):
    append(group.id, [event(words="First")])
    line, host = group.events()[-1]["id"], browse(group.host)
    group.host.ok("PUT", f"{group.path}/lines/{line}", {"words": "From my phone", "revision": 0})
    page, form = f"/console{group.path}/chronicle/lines/{line}/", {":form": "edit", "words": "From my desk"}
    refused = host.post(page, form | {":version": "0"})
    assert refused.status_code == 412
    assert "From my desk</textarea>" in refused.text
    assert "From my phone" in refused.text
    assert host.post(page, form | {":version": re.search(r':version" value="(\d+)', refused.text)[1]}).url
    assert get(group, f"lines/{line}")["line"]["words"] == "From my desk"


def test_an_untouched_box_leaves_script_immunity_as_the_table_has_it(group, browse):
    group.move(0, "choose_script_immunity", immune=True)
    form = {":version": "0", "was_immune": "False", "pacing.enjoys": ["brisk", "slow"], "likes": "Heists"}
    assert browse(group.host).post(f"/console{group.path}/notebook/checklist/mine/", form).status_code == 302
    mine = get(group, "checklist")["players"][0]
    assert mine["script_immunity"]
    assert (mine["answers"]["topics"][0]["enjoys"], mine["answers"]["likes"]) == (["brisk", "slow"], "Heists")


def test_a_sheets_history_leads_to_the_scene(group, browse):
    character = group.view()["seats"][0]["character"]["id"]
    framed = event("scene_framed", text="Scene: The duel", title="The duel")
    scar = event("concession_taken", "A scar", character=character, session=1, scene=1)
    append(group.id, [framed, scar])
    host = browse(group.host)
    newest, oldest = re.findall(
        r'href="(\S+/events/\d+/)"', host.get(f"/console/characters/{character}/").text
    )
    assert "<title>The duel" in host.get(newest, follow=True).text
    assert "<title>The cast gathers" in host.get(oldest, follow=True).text


def test_a_bad_search_says_why(group, browse):
    refused = browse(group.host).get(
        f"/console{group.path}/chronicle/search/", {"q": "a b c d e f g h i j k l m"}
    )
    assert (refused.status_code, "at most 12 words" in refused.text) == (400, True)
