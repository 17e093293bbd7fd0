import codecs
import copy
import json
import os
from contextlib import suppress
from random import Random

import pytest
from django.test import Client

from accounts.models import User
from doors import wire
from doors.problems import Malformed, Refusal
from games.archive import dealing, writing
from games.archive.format import FORMAT, CampaignArchive
from games.models import Campaign
from games.rules import engine
from games.rules.catalogue import MOVES
from games.rules.legality import legal_moves
from games.rules.views import view
from games.services.campaigns import state
from games.services.table import TABLE
from play.models import Entry, Log
from tests.games.table.positions import positions
from tests.support.jobs import run_jobs
from tests.support.play import deal_again
from tests.support.tables import Group

ROUNDS = int(os.environ.get("TRIONFI_TEST_MOVES", 300))
PAGES = 1 if ROUNDS > 300 else 10


def exported(group, seat=0):
    return writing.archive(User.objects.get(pk=group.players[seat].id), group.id).content


def archive_of(table):
    """As JSON data, with no log."""
    characters = [{"id": seat.character_id, "sheet": seat.sheet} for seat in table.seats if seat.character_id]
    archive = {"format": "trionfi-campaign", "format_version": 1, "name": "A", "ruleset": table.ruleset}
    archive |= {"version": 1, "characters": characters, "table": writing.public_table(table, 0)}
    return json.loads(wire.encode(archive))


def opened(archive, rng):
    ids = {character["id"]: character["id"] for character in archive["characters"]}
    return dealing.table_of(CampaignArchive.model_validate_json(json.dumps(archive), strict=True), ids, rng)


@pytest.fixture
def mid_trick(group):
    group.move(1, "set_boundary", kind="line", topic="Spiders")
    group.play_until("full_resolution")
    while not (group.step()["trick"] or {}).get("plays"):
        pass
    return group


def test_play_goes_on_mid_trick_once_the_players_claim_their_seats(mid_trick, new_caller):
    old, host = mid_trick, new_caller()
    made = host.ok("POST", "/campaigns/import", json.loads(exported(old, 1)))
    new = Group(made["id"], [new_caller(), host, new_caller()])
    assert [seat["unclaimed"] for seat in new.view(1)["seats"]] == [True, False, True]
    assert [invitation["seat"] for invitation in made["invitations"]] == [0, 2]
    new.players[2].ok("POST", f"/invitations/{made['invitations'][1]['code']}/accept")
    new.players[0].ok("POST", f"/invitations/{host.ok('POST', f'{new.path}/invitations', {})['code']}/accept")
    for part in ("phase", "waiting_on", "kitty", "trick", "resolution", "discards", "shoe_count", "safety"):
        assert new.view()[part] == old.view()[part]
    hands = [[group.view(seat)["you"]["hand"] for seat in range(3)] for group in (old, new)]
    assert hands[0] != hands[1]
    assert [*map(len, hands[0])] == [*map(len, hands[1])]
    watcher = Group(old.id, [old.admit(new_caller(), "spectator")])
    told = [(event["id"], event["text"], event["words"], event["at"]) for event in watcher.events()]
    assert [(event["id"], event["text"], event["words"], event["at"]) for event in new.events()][
        : len(told)
    ] == told
    hero = new.view()["seats"][2]["character"]["id"]
    assert host.ok("GET", f"/characters/{hero}")["owner"] == new.players[2].id
    assert host.ok("GET", f"/characters/{hero}/history")["results"]
    new.play_until("seating")
    run_jobs()
    assert new.play_until("newsreel")["session"] == 2


def test_an_archive_is_the_same_whatever_the_hidden_cards_and_names_no_account(mid_trick):
    before, table = exported(mid_trick), state(None, mid_trick.id)
    deal_again(table, None, Random(0))
    Log.objects.update(snapshot=TABLE.pack(table))
    assert Entry.objects.filter(secret__isnull=False).update(secret=None)
    assert exported(mid_trick) == before
    assert not any(name.encode() in before for one in mid_trick.players for name in (one.username, one.id))


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_every_position_comes_back_as_a_spectator_saw_it(ruleset):
    for table in positions(ruleset):
        again = opened(archive_of(table), Random(0))
        for old, new in zip(table.seats, again.seats, strict=True):
            new.name, new.unclaimed = old.name, False
        assert view(again, None, 0) == view(table, None, 0)
        assert again.stack == table.stack


def test_a_bom_and_crlf_change_nothing_and_the_seating_is_still_drawn(group):
    group.play_until("introductions")
    group.move(0, "end_session")
    saved = codecs.BOM_UTF8 + json.dumps(json.loads(exported(group)), indent=1).replace("\n", "\r\n").encode()
    made = group.host.post("/campaigns/import", content=saved).json()
    run_jobs()
    assert len(Group(made["id"], group.players).view()["next_seating"]) == 3


def put(archive, place, value):
    *path, last = (int(part) if part.isdecimal() else part for part in place.split("."))
    for part in path:
        archive = archive[part]
    archive[last] = value


def test_a_broken_archive_imports_nothing_and_names_the_place(mid_trick):
    sound, users = exported(mid_trick), User.objects.count()
    for place, value, named in [
        ("format_version", FORMAT + 1, "newer release"),
        ("ruleset", "chess", "ruleset"),
        ("characters.1.sheet.attributes.cups", "high", None),
        ("table.seats.2.character", "nobody", None),
        ("table.seats.1.hand_count", 999, "table.seats.1"),
        ("table.order", [0, 1, 5], None),
        ("table.kitty", ["fool"] * 9, "table.tarot"),
        ("table.frames.2.actor", 4, None),
        ("table.frames.2.frame", "Chess", None),
        ("table.frames.3.difficulty", 10**9, None),
        ("table.frames.3.steps", ["explode"], None),
        ("table.frames.3.action", "\x00", None),
        ("events.4.facts", {"reversed": []}, None),
        ("events.4.type", "move_taken_back", "events.4.facts.version"),
        ("events.4.seat", 5, None),
        ("events.4.version", 10**7, None),
        ("events.4.facts", {"deep": {"er": 1}}, "events.4.facts.deep"),
    ]:
        archive = json.loads(sound)
        put(archive, place, value)
        reply = mid_trick.host.post("/campaigns/import", json=archive)
        assert (reply.status_code, (named or place) in reply.json()["detail"]) == (400, True), reply.text
    assert mid_trick.host.post("/campaigns/import", content=sound[:-200]).status_code == 400
    assert (Campaign.objects.count(), User.objects.count()) == (1, users)


def places(value, place):
    yield place
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            if not (isinstance(key, str) and key.isdecimal()):
                yield from places(value[key], f"{place}.{key}")


def damaged(archive, rng):
    archive = copy.deepcopy(archive)
    frames = archive["table"]["frames"]
    if rng.random() < 0.2:
        frames.insert(rng.randrange(1, len(frames)), frames.pop(rng.randrange(1, len(frames))))
    elif rng.random() < 0.2:
        del frames[rng.randrange(1, len(frames))]
    else:
        place = rng.choice(list(places(frames, "table.frames"))[3:])
        put(archive, place, rng.choice([0, 1, 3, 900, -1, [], [0, 0], None, True, ""]))
    return archive


def test_a_damaged_table_is_refused_or_plays_and_its_host_can_always_end_the_session(db, caller):
    rng, accepted, browser = Random(0), 0, Client()
    browser.force_login(User.objects.get(pk=caller.id))
    campaign = caller.ok("POST", "/campaigns", {"name": "A"})["id"]
    sound = [archive_of(table) for ruleset in ("star-moon-cross", "amber") for table in positions(ruleset)]
    for _ in range(ROUNDS):
        try:
            table = opened(damaged(rng.choice(sound), rng), rng)
        except (Malformed, ValueError):
            continue
        accepted += 1
        if accepted % PAGES == 0:
            Log.objects.update(snapshot=TABLE.pack(table))
            assert browser.get(f"/console/campaigns/{campaign}/table/").status_code == 200
        for _ in range(6):
            for seat in engine.waiting_on(table)[:1]:
                with suppress(Refusal):
                    move = rng.choice([move for move in legal_moves(table, seat) if move.group == "play"])
                    table, _ = engine.apply(table, seat, move.example, rng)
        if table.order:
            table, _ = engine.apply(table, 0, MOVES["abandon_session"](), rng)
        assert not table.imported_session
    assert ROUNDS / 10 < accepted < ROUNDS


def test_an_archive_that_is_too_large_to_import_says_so(group, monkeypatch):
    host = User.objects.get(pk=group.host.id)
    assert not writing.archive(host, group.id).warnings
    for limit, what in [
        ("IMPORT_VALUES", "values"),
        ("IMPORT_BYTES", "bytes"),
        ("MOST_CHARACTERS", "characters"),
        ("MOST_EVENTS", "events"),
    ]:
        monkeypatch.setattr(writing, limit, 2)
        assert f"more than 2 {what}" in writing.archive(host, group.id).warnings[0]


def test_the_deadline_comes_along_and_its_clock_waits_for_the_players(group, new_caller):
    group.host.ok("PUT", f"{group.path}/deadline", {"minutes": 60, "then": "pause"})
    awaited = group.play_until("newsreel")["waiting_on"][0]
    own = (awaited + 1) % 3
    made = group.host.ok("POST", "/campaigns/import", json.loads(exported(group, own)))
    new = Group(made["id"], [group.host])
    assert new.view()["deadline"] == {"minutes": 60, "then": "pause", "due": None}
    for invitation in made["invitations"]:
        new_caller().ok("POST", f"/invitations/{invitation['code']}/accept")
    assert new.view()["deadline"]["due"]


def test_the_chronicles_papers_come_along(group):
    group.host.ok("POST", f"{group.path}/pages", {"title": "Antioch", "text": "A city."})
    made = group.host.ok("POST", "/campaigns/import", json.loads(exported(group)))
    assert [page["title"] for page in group.host.ok("GET", f"/campaigns/{made['id']}/pages")] == ["Antioch"]


def test_no_page_fails_on_a_log_whose_facts_are_odd(mid_trick):
    group, rng, browser = mid_trick, Random(0), Client()
    browser.force_login(User.objects.get(pk=group.host.id))
    group.play_until("seating")
    sound = exported(group)
    for _ in range(ROUNDS // 300):
        archive = json.loads(sound)
        for event in archive["events"]:
            odd = [None, 0, -7, 99_999_999, "x", [], [5, 99], ["x"], True]
            facts = event.get("facts", {})
            event["facts"] = {
                name: fact if name == "reversed" else rng.choice([fact, *odd])
                for name, fact in facts.items()
                if rng.random() < 0.9
            }
            event |= rng.choice(
                [
                    {},
                    {"seat": None},
                    {"cards": []},
                    {"words": ""},
                    {"type": rng.choice(archive["events"])["type"]},
                ]
            )
        path = f"/campaigns/{group.host.ok('POST', '/campaigns/import', archive)['id']}"
        for part in ("events", "sessions", "scenes", "previously", "talk", "search?q=the", "trumps"):
            group.host.ok("GET", f"{path}/{part}")
        for page in ("table", "chronicle"):
            assert browser.get(f"/console{path}/{page}/").status_code == 200
        group.host.ok("POST", f"{path}/exports", {"format": "markdown"})
        run_jobs()
