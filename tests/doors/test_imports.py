"""A file that is read in pieces gives what it would give whole."""

import json
from copy import deepcopy
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from doors import bodies, imports
from doors.problems import Malformed
from games.archive.format import CampaignArchive
from patterns.files import PatternFile
from patterns.samples import SAMPLES
from tests.doors.test_fuzzed_input import seeded
from tests.games.table.test_archive import exported, places, put

AT = "2030-01-01T00:00:00Z"
ODD = [None, -1, 10**30, 1.5, "", "\x00", "\ud800", [], [[]], [{}], {}, {"a": 1}, True]


@pytest.fixture
def in_pieces(monkeypatch):
    monkeypatch.setattr(imports, "MIB", 0)
    monkeypatch.setattr(imports, "BATCH_BYTES", 500)


@pytest.fixture
def archive(group):
    group.play_until("introductions")
    page = {"versions": [{"title": f"Draft {n}", "text": "A city. " * 30, "at": AT} for n in range(4)]}
    old = [{"event": 1, "revision": n, "title": "", "words": "So. " * 40, "replaced": AT} for n in range(4)]
    return json.loads(exported(group)) | {"papers": {"pages": [page, deepcopy(page)], "wordings": old}}


def plain(value):
    if isinstance(value, imports.Pieces | list | tuple):
        return [plain(item) for item in value]
    return {name: plain(item) for name, item in value} if hasattr(value, "model_dump") else value


def damaged(sound, rng):
    copy = {"file": deepcopy(sound)}
    put(copy, rng.choice(list(places(copy["file"], "file"))), rng.choice(ODD))
    content = json.dumps(copy["file"]).encode()
    cut = rng.randrange(len(content))
    return rng.choice([content] * 3 + [content[:cut], content[:cut] + rng.randbytes(1) + content[cut + 1 :]])


def agree(shape, sound):
    rng, opened = Random(0), 0
    for _ in range(300):
        content = damaged(sound, rng)
        try:
            whole = plain(shape.model_validate_json(content, strict=True))
        except ValueError:
            with pytest.raises(Malformed):
                plain(imports.read(shape, content))
        else:
            assert plain(imports.read(shape, content)) == whole
            opened += 1
    return opened


def test_a_damaged_archive_is_read_or_refused_as_it_is_whole(in_pieces, archive):
    assert isinstance(imports.read(CampaignArchive, json.dumps(archive).encode()).events, imports.Pieces)
    assert 0 < agree(CampaignArchive, archive) < 300


@pytest.mark.parametrize("wrap", [lambda some: {"patterns": some}, list, lambda some: some[0]])
def test_a_damaged_file_of_patterns_is_read_or_refused_as_it_is_whole(in_pieces, wrap):
    assert 0 < agree(PatternFile, wrap([each.model_dump(mode="json") for each in list(SAMPLES)[:3]])) < 300


def test_a_damaged_file_is_stored_whole_or_not_at_all(in_pieces, archive, caller):
    patterns, rng = [each.model_dump(mode="json") for each in list(SAMPLES)[:3]], Random(1)
    for path, listing, sound, adds in (
        ("/campaigns/import", "/campaigns", archive, 1),
        ("/t13/import", "/t13/patterns", patterns, 3),
    ):
        files = [*(damaged(sound, rng) for _ in range(80)), json.dumps(sound)]
        replies = [caller.post(path, content=file).status_code for file in files]
        assert set(replies) == {201, 400}
        assert len(caller.ok("GET", f"{listing}?limit=500")["results"]) == adds * replies.count(201)


def test_pieces_are_stored_in_order_and_once_for_a_key(in_pieces, archive, caller):
    key = {"Idempotency-Key": "once"}
    made = caller.ok("POST", "/campaigns/import", archive, headers=key)
    assert caller.ok("POST", "/campaigns/import", archive, headers=key) == made
    events = caller.ok("GET", f"/campaigns/{made['id']}/events")["results"]
    assert [one["text"] for one in events[:-1]] == [one["text"] for one in archive["events"]]
    page = caller.ok("GET", f"/campaigns/{made['id']}/pages")[0]
    assert (page["title"], page["version"]) == ("Draft 3", 4)
    archive["events"][-1]["text"] = "Another."
    assert caller.refused("POST", "/campaigns/import", archive, headers=key) == (
        409,
        "idempotency_key_reused",
    )


@pytest.mark.parametrize(
    ("place", "value", "named"),
    [
        ("events.7.channel", 1, "events.7.channel"),
        ("papers.pages.1.versions.2.title", "", "papers.pages.1.versions.2.title"),
        ("papers.wordings.3.revision", 0, "papers.wordings.3"),
        ("format_version", 2, "newer release"),
        ("surprise", 1, "surprise"),
    ],
)
def test_a_fault_in_a_piece_is_named_and_imports_nothing(in_pieces, archive, caller, place, value, named):
    put(archive, place, value)
    assert named in caller.post("/campaigns/import", json=archive).json()["detail"]
    assert caller.ok("GET", "/campaigns")["results"] == []


def test_the_console_imports_in_pieces_too(in_pieces, archive, caller, client):
    client.force_login(User.objects.get(pk=caller.id))
    upload = {"archive": SimpleUploadedFile("a.json", json.dumps(archive).encode())}
    assert client.post("/console/campaigns/import/", upload).status_code == 302
    assert [one["name"] for one in caller.ok("GET", "/campaigns")["results"]] == [archive["name"]]


def test_a_fault_in_the_last_pattern_imports_none(in_pieces, caller):
    patterns = [each.model_dump(mode="json") for each in SAMPLES]
    assert caller.refused("POST", "/t13/import", [*patterns, {}]) == (400, "malformed")
    assert caller.ok("GET", "/t13/patterns")["results"] == []


def test_a_bom_and_blank_lines_change_nothing(in_pieces):
    listed = json.dumps([each.model_dump(mode="json") for each in SAMPLES], indent=1).replace("\n", "\r\n")
    assert list(imports.read(PatternFile, f"\ufeff\r\n{listed}\r\n".encode()).patterns) == list(SAMPLES)


def test_deep_nesting_is_refused(in_pieces):
    with pytest.raises(Malformed):
        imports.read(PatternFile, b'{"patterns": ' + b"[" * 500_000)


def values(json):
    inside = list(json.values()) if isinstance(json, dict) else json
    return max(1, len(inside)) + sum(map(values, inside)) if isinstance(inside, list) else 0


TRICKY = st.text('",[{\\a', max_size=5)


@seeded
@given(st.recursive(TRICKY | st.none(), lambda inner: st.lists(inner) | st.dictionaries(TRICKY, inner)))
def test_values_are_counted_whatever_the_texts_hold(monkeypatch, data):
    monkeypatch.setattr(bodies, "_MARKS_AT_ONCE", 3)
    content, held = json.dumps([data]).encode(), values([data])
    assert (bodies.holds_more(content, held - 1), bodies.holds_more(content, held)) == (True, False)
