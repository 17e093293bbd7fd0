"""The edges of exports, and of what they hold. `capped_exports` tries them at full size."""

import json

import pytest

from games.chronicle.markdown import as_blocks, as_html
from games.chronicle.models import PageVersion
from patterns import search, tasks
from patterns.files import cursors
from patterns.services import arriving
from play.books import room
from play.books.model import Heading, Prose, Table, Unwritable
from tests.limits.capped_sizes import PATTERN
from tests.limits.page import accepted, trial
from tests.support.jobs import run_jobs


@trial("A campaign's setting pages")
def test_pages_share_a_budget_and_a_deleted_page_gives_its_share_back(caller, row):
    path = f"/campaigns/{caller.ok('POST', '/campaigns', {'name': 'A'})['id']}/pages"
    old = caller.ok("POST", path, {"title": "Old", "text": ""})["id"]
    PageVersion.objects.filter(page=old).update(text="a" * (row.most - 2))
    row.refuses(caller.post(path, json={"title": "B", "text": "🂡🂡🂡"}))
    new = caller.ok("POST", path, {"title": "B", "text": "🂡🂡"})
    edit = {"title": "B", "text": "c", "version": 1}
    row.refuses(caller.put(f"{path}/{new['id']}", json=edit))
    assert caller.ok("GET", f"{path}/{new['id']}") == new
    accepted(caller.delete(f"{path}/{old}"))
    accepted(caller.put(f"{path}/{new['id']}", json=edit))


@trial("Table cells")
def test_padded_tables_stop_at_the_limit(row):
    def tables(first):
        page = "|a" * 100 + "\n" + "|-" * 100 + "\n" + "|b\n" * (first // 100 - 1) + "\nText\n|c|\n|-|\n"
        return sum(isinstance(block, Table) for block in as_blocks(page))

    assert (tables(row.most - 100), tables(row.most)) == (2, 1)
    assert as_html("Text\n|c|\n|-|").count("<table>") == 1


@trial("A campaign's book")
def test_a_book_is_given_up_at_its_limit(row):
    most, more = row.figures
    book = room.Room()
    blocks = [Prose("a" * (1000 - more))] * (most // 1000)
    assert list(book.take(blocks)) == blocks
    with pytest.raises(Unwritable, match=f"{most:,}"):
        list(book.take([Heading("")]))


def test_an_archive_past_its_limit_fails_and_says_so(group, monkeypatch):
    def exported():
        made = group.host.ok("POST", f"{group.path}/exports", {"format": "json"})
        run_jobs()
        return group.host.ok("GET", f"/exports/{made['id']}")

    size = exported()["size"]
    monkeypatch.setattr(room, "FILE_BYTES", size)
    assert exported()["status"] == "done"
    monkeypatch.setattr(room, "FILE_BYTES", size - 1)
    assert f"limit of {size - 1:,} bytes" in exported()["error"]


@trial("One file of a library's")
def test_a_library_of_large_patterns_is_cut_by_size(caller, row):
    large = [PATTERN | {"name": f"P{n}", "description": "\x01" * 9_999 + "a"} for n in range(150)]
    caller.ok("POST", "/t13/import", large)
    first = caller.get("/t13/export")
    assert row.figures[1] - 100_000 < len(first.content) <= row.figures[1]
    second = caller.ok("GET", "/t13/export", params={"after": first.json()["cursor"]})
    assert [one["name"] for one in second["patterns"] + first.json()["patterns"]] == [
        f"P{n}" for n in range(150)
    ]
    assert second["cursor"] is None
    assert cursors(caller.id) == [None, first.json()["cursor"]]


@pytest.fixture
def imported(caller, monkeypatch):
    """Three Patterns, of which only the first has all its words indexed."""
    monkeypatch.setattr(arriving, "WORDS_INDEXED_AT_ONCE", 3)
    monkeypatch.setattr(tasks, "WORDS_AT_ONCE", 1)
    monkeypatch.setattr(tasks, "SECONDS_AT_ONCE", 0)
    file = json.dumps([PATTERN | {"description": "old owl"}] * 3)
    return accepted(caller.post("/t13/import", content=file, headers={"Idempotency-Key": "k"})).json()["ids"]


def found(caller, words):
    return [one["id"] for one in caller.ok("GET", "/t13/patterns", params={"q": words})["results"]][::-1]


def test_a_job_indexes_the_words_that_an_import_left(caller, imported):
    assert (found(caller, "rum"), found(caller, "owl")) == (imported, imported[:1])
    run_jobs()
    assert found(caller, "old owl gossip") == imported


def test_the_job_follows_an_edit_and_a_deletion_that_overtake_it(caller, imported, monkeypatch):
    def overtaken(pattern):
        monkeypatch.undo()
        caller.ok("PUT", f"/t13/patterns/{imported[1]}", PATTERN | {"description": "old hawk"})
        accepted(caller.delete(f"/t13/patterns/{imported[2]}"))
        return search.inner_words(pattern)

    monkeypatch.setattr(search, "inner_words", overtaken)
    run_jobs()
    assert [found(caller, word) for word in ("old", "owl", "hawk")] == [
        imported[:2],
        imported[:1],
        imported[1:2],
    ]
