import io
import zipfile
from random import Random

import pytest

from play.rules.events import Secret
from tarot.cards import Card
from tests.chronicle.reading import event, first, get, whole_story
from tests.support.jobs import run_jobs
from tests.support.stories import append, played


def export(caller, group, format):
    started = caller.ok("POST", f"{group.path}/exports", {"format": format})
    run_jobs()
    done = caller.ok("GET", f"/exports/{started['id']}")
    assert done["status"] == "done", done["error"]
    return caller.get(f"/exports/{started['id']}/file").content


def test_the_book_has_the_story_and_the_notebook_but_no_talk_and_no_secret(told):
    append(told.id, [event("card_drawn", text="A draw.", secret=Secret(0, "Hushed", [Card("tower")]))])
    told.move(0, "table_talk", text="Teatime")
    told.host.ok("PUT", f"{told.path}/checklist", {"likes": "Heists", "version": 0})
    line = first(told, "card_played", seat=0)["id"]
    told.host.ok("PUT", f"{told.path}/lines/{line}", {"words": "Reworded", "revision": 0})
    told.host.ok("POST", f"{told.path}/known", {"name": "Karam", "notes": "Beekeeper"})
    told.host.ok("PUT", f"{told.path}/trumps/sun", {"notes": "Goldsmiths", "version": 0})
    told.host.ok("POST", f"{told.path}/pages", {"title": "Laws", "text": "- No <b>usury</b>"})
    book = export(told.host, told, "html").decode()
    place = 0
    for line in whole_story(told):
        place = book.index(line["words"], place)
    for words in ("Session 2", "Reworded", "Beekeeper", "Goldsmiths", "No &lt;b&gt;usury", "Miriam bat Ezra"):
        assert words in book
    assert not [words for words in ("Hushed", "Teatime", "Heists") if words in book]


@pytest.mark.parametrize("format", ["markdown", "pdf", "epub"])
def test_a_campaign_that_has_not_begun_makes_a_book(group, format):
    book = export(group.host, group, format)
    if format == "epub":
        book = b"".join(map((opened := zipfile.ZipFile(io.BytesIO(book))).read, opened.namelist()))
    assert book.startswith(b"%PDF") if format == "pdf" else b"Miriam bat Ezra" in book


def test_an_imported_campaign_has_the_same_chronicle(group, new_caller):
    group.move(0, "start_session")
    while not any(each["words"] for each in group.events()):
        group.step()
    group.host.ok(
        "POST", f"{group.path}/known", {"name": "Karam", "events": [first(group, "card_played")["id"]]}
    )
    importer = new_caller()
    reply = importer.post(
        "/campaigns/import",
        content=export(group.host, group, "json"),
        headers={"Content-Type": "application/json"},
    )
    copy = f"/campaigns/{reply.json()['id']}"
    assert importer.ok("GET", f"{copy}/scenes")["results"] == get(group, "scenes")["results"]
    [entry] = importer.ok("GET", f"{copy}/known")["results"]
    assert importer.ok("GET", f"{copy}/known/{entry['id']}")["plays"][0]["type"] == "card_played"


def test_a_log_of_nonsense_can_still_be_read(group, browse):
    """An imported log is checked for its types of value, and no further."""
    rng, host = Random(1), browse(group.host)
    types = [*sorted({each.type for each in played().events}), *["move_taken_back", "scene_framed"] * 4]
    odd = [None, -1, 0, 3, 9, 10**18, "headline", "", True, ["a"], [1]]
    for _ in range(12):
        facts = ("title", "to", "place", "version", "revision", "reversed", "flashback", "session")
        nonsense = [
            event(
                rng.choice(types),
                rng.choice(["", "odd words"]),
                seat=rng.choice([None, 0, 0, 5]),
                channel=rng.choice(["story", "story", "talk", "play"]),
                text=rng.choice(["", "Odd."]),
                cards=rng.sample(list(Card), rng.randrange(3)),
                **{name: rng.choice(odd) for name in rng.sample(facts, 5)},
            )
            for _ in range(25)
        ]
        append(group.id, nonsense)
        for page in ("chronicle/", "chronicle/talk/", "chronicle/search/?q=odd", "notebook/trumps/"):
            assert host.get(f"/console{group.path}/{page}").status_code == 200
    for line in [line for line in whole_story(group) if line["is_editable"]]:
        edit = {"words": "Even", "revision": line["revision"]}
        assert group.host.put(f"{group.path}/lines/{line['id']}", json=edit).status_code in (200, 400)
        assert host.get(f"/console{group.path}/chronicle/lines/{line['id']}/").status_code == 200
    assert b"Even" in export(group.host, group, "markdown")
