import codecs
import copy
import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from doors.problems import Problem
from journals.models import Journal
from journals.rules import engine
from journals.rules.book import book
from journals.services import archives, journals
from tests.journals.quests import PACK, Knight
from tests.support.jobs import run_jobs
from tests.support.journals import Diary


def exported(diary):
    export = diary.caller.ok("POST", f"{diary.path}/exports", {"format": "json"})
    run_jobs()
    return diary.caller.get(f"/exports/{export['id']}/file").content


@pytest.fixture
def diary(caller):
    """In the middle of a card, in its second year."""
    diary = Diary(caller, "physical").with_knight()
    for card in ("empress", "cups-1", "coins-1", "coins-king", "swords-1", "coins-4"):
        diary.move("draw", card=card).until("draw")
    caller.ok("PUT", f"{diary.path}/entries/deed-1", {"text": "Ὁ ἱππότης\n🐉", "revision": 1})
    diary.move("draw", card="swords-8").go_on()
    caller.ok("PUT", f"{diary.path}/drafts/deed-6", {"text": "Half a"})
    return diary


def test_an_archive_with_a_bom_and_crlf_imports_whole_and_the_quest_goes_on(diary, new_caller):
    other, content = new_caller(), exported(diary)
    view = other.post("/journals/import", content=codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n")).json()
    assert view == diary.view | {"id": view["id"], "version": 0}
    twin = Diary(other, view=view)
    assert exported(twin) == content.replace(diary.id.encode(), twin.id.encode())
    assert twin.move("take_back").until("nothing").view["phase"] == "ended"


def test_an_archive_names_no_card_that_is_still_in_the_deck(caller):
    diary = Diary(caller).with_knight().move("draw")
    seen = {origin["card"] for origin in diary.view["origins"]} | {diary.view["card"]["card"]}
    content = exported(diary).decode()
    assert {card for card in PACK.prompts if f'"{card}"' in content} == seen


def test_a_bad_archive_is_refused_with_its_place_and_imports_nothing(diary):
    content = exported(diary)
    for old, new, said in [
        (b'"format_version": 1', b'"novelty": 1, "format_version": 2', "format_version: is 2"),
        (b"trionfi-journal", b"trionfi-campaign", "format: "),
        (b'"card": "coins-4"', b'"card": "coins-44"', "quest.turned.4.card"),
        (b'"card": "coins-4"', b'"card": "empress"', "quest.turned: a card is drawn twice"),
        (b'"deeds": 5', b'"deeds": 50', "quest.now: every card"),
        (b'"deed-2": {', b'"deed-22": {', "deed-2 is missing"),
        (b"Half a", b"\\u0000", "drafts.deed-6"),
        (content[-200:], b"", "line "),
    ]:
        reply = diary.caller.post("/journals/import", content=content.replace(old, new))
        assert (reply.status_code, said in reply.json()["detail"]) == (400, True), reply.text
    assert Journal.objects.count() == 1


def test_the_console_imports_a_file(diary, client):
    client.force_login(User.objects.get(pk=diary.caller.id))
    replies = [
        client.post("/console/journals/import/", {"archive": SimpleUploadedFile("a.json", content)})
        for content in (b"%PDF", codecs.BOM_UTF8 + exported(diary))
    ]
    assert ([reply.status_code for reply in replies], Journal.objects.count()) == ([400, 302], 2)


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def test_a_damaged_archive_is_refused_or_plays_to_an_end(diary):
    whole, user, rng = json.loads(exported(diary)), User.objects.get(pk=diary.caller.id), Random(1)
    imported = 0
    for _ in range(200):
        damaged = copy.deepcopy(whole)
        node, key = rng.choice(list(places(damaged)))
        if rng.random() < 0.3:
            del node[key]
        else:
            like = {int: [0, 1, 6, 10**30], bool: [True, False], str: ["", "name", "king", "fool", "deed"]}
            node[key] = rng.choice(like.get(type(node[key]), [None, [], {}]))
        try:
            view = archives.restore(user, archives.read(json.dumps(damaged).encode()))
        except Problem:
            continue
        imported += 1
        knight = Knight()
        knight.quest = journals.quest_of(user, view.id)
        while "take_back" in knight.offers:
            knight.move("take_back")
        for _ in range(12):
            if engine.legal_moves(knight.quest):
                knight.go_on()
        assert book(knight.quest, PACK, "someone").chapters
        assert knight.view.phase == "ended" or knight.offers
    assert 10 < imported < 190
