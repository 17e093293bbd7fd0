"""The costliest exports, and the longest holds of SQLite's lock, against a capped server."""

import io
import sqlite3
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from doors import wire
from tests.limits.capped_imports import (
    AT,
    REVISION,
    Importer,
    download,
    events,
    export,
    full_patterns,
    patterns_of_new_words,
)
from tests.limits.page import accepted, row_of, trial
from tests.support.stories import played

pytestmark = [pytest.mark.timeout(0), pytest.mark.heavy]
WIDE = "🂡" + '"' * 9_999
"""Four bytes a character in memory, two in JSON and six in HTML."""


@pytest.fixture
def importer(capped):
    return Importer(capped)


def with_story(importer, lines):
    line = {"version": 0, "at": AT, "type": "narrated", "channel": "story", "text": "", "words": WIDE}
    return accepted(importer.campaign(events=events(len(played(2).events)) + [line] * lines)).json()["id"]


def test_longest_campaign_makes_every_book_but_a_pdf(importer):
    made = importer.campaign(events=events(row_of("Events in a campaign's").most)).json()
    for format in ("markdown", "html", "epub"):
        assert export(importer.caller, f"/campaigns/{made['id']}", format)["status"] == "done"


def test_costliest_book(importer):
    most, caller = row_of("A campaign's book").most, importer.caller
    lines = most // (len(WIDE) + 40) - 10
    path = f"/campaigns/{with_story(importer, lines)}"
    with ThreadPoolExecutor(3) as askers:
        made = askers.map(lambda format: export(caller, path, format)["status"], ("html", "html", "epub"))
        assert list(made) == ["done"] * 3
    assert "a PDF holds" in export(caller, path, "pdf")["error"]
    assert f"{most:,}" in export(caller, f"/campaigns/{with_story(importer, lines + 20)}", "html")["error"]


@trial("An export's file")
def test_largest_archive(importer, tmp_path, row):
    """Earlier wordings are put in the server's database, since no import holds so many."""
    caller, campaign = importer.caller, with_story(importer, 300)
    (file,) = tmp_path.rglob("*.sqlite3")

    def exported_with(first, end):
        rows = ((campaign, n // 100 + 1, n % 100, "", WIDE, "2030-01-01 00:00:00") for n in range(first, end))
        with closing(sqlite3.connect(file, timeout=30)) as database, database:
            columns = "campaign_id, number, revision, title, words, replaced"
            database.executemany(f"INSERT INTO chronicle_wording ({columns}) VALUES (?, ?, ?, ?, ?, ?)", rows)
        return export(caller, f"/campaigns/{campaign}")

    fitting = row.most // 20_100 - 320
    made = exported_with(0, fitting)
    assert 0.99 * row.most < made["size"] <= row.most

    def fetched(_):
        with caller.stream("GET", f"/exports/{made['id']}/file") as reply:
            return sum(map(len, reply.iter_bytes()))

    with ThreadPoolExecutor(4) as readers:
        assert list(readers.map(fetched, range(4))) == [made["size"]] * 4
    assert f"{row.most:,} bytes" in exported_with(fitting, fitting + 200)["error"]


def test_widest_journal_and_a_download_of_it(importer):
    made = importer.journal(revisions=[REVISION | {"text": "🂡" + "a" * 49_999}] * 1900).json()
    assert (
        len(
            wire.decode(download(importer.caller, export(importer.caller, f"/journals/{made['id']}")))[
                "revisions"
            ]
        )
        == 1900
    )
    data = zipfile.ZipFile(io.BytesIO(accepted(importer.caller.get("/me/data")).content))
    assert data.getinfo("journals.json").file_size > 1900 * 50_000


@pytest.mark.parametrize("make", [patterns_of_new_words, full_patterns])
def test_writes_go_on_beside_a_costly_pattern_import(importer, capped, make, request):
    """The longest wait is printed. The library's first file then imports again."""
    other, caller, patterns, waits = capped(), importer.caller, make(), []
    path = f"/campaigns/{other.ok('POST', '/campaigns', {'name': 'A'})['id']}/moves"
    word = patterns[-1]["annexes"][-1]["proficiencies"][-1].get("name", "gossip").split()[-1]
    headers = {"Idempotency-Key": "k"}
    with ThreadPoolExecutor(1) as sender:
        reply = sender.submit(caller.post, "/t13/import", content=wire.encode(patterns), headers=headers)
        while not (
            reply.done()
            and accepted(reply.result())
            and caller.ok("GET", f"/t13/patterns?q={word}&limit=1")["results"]
        ):
            began = time.monotonic()
            other.ok("POST", path, {"type": "table_talk", "text": "Still here."})
            waits.append(time.monotonic() - began)
            time.sleep(0.2)
    request.node.user_properties.append(
        ("note", f"the longest of {len(waits)} moves took {max(waits):.1f} s")
    )
    accepted(importer.send("t13", accepted(caller.get("/t13/export")).content))
