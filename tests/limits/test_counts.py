"""Counts and quotas. Each is filled in bulk to one under its edge, then added to twice."""

from functools import partial
from itertools import count

import pytest
from django.apps import apps
from django.utils import timezone
from oauth2_provider.models import get_application_model

from accounts.models import Token
from characters.models import Character
from characters.rules.sheet import BackgroundElement
from doors.problems import Refusal
from games.chronicle.models import Known, Mention, SettingPage
from games.models import Campaign
from games.rules.catalogue import MOVES
from games.rules.state import Mark
from journals.models import Journal, Revision
from patterns.models import Library
from play.exports.models import Export
from play.models import Entry, Log
from tarot.cards import Card
from tests.chronicle.reading import event
from tests.journals.quests import Knight
from tests.limits.capped_sizes import PATTERN
from tests.limits.page import accepted, trial, trials
from tests.support.clients import PASSWORD
from tests.support.journals import Diary
from tests.support.play import Game
from tests.support.stories import append
from tests.support.tables import Group
from webhooks.models import Webhook


@pytest.fixture
def table(caller):
    return Group(caller.ok("POST", "/campaigns", {"name": "A"})["id"], [caller])


def everything():
    """How many rows each table has, and each game's version. A refusal still counts towards a rate."""
    models = (model for model in apps.get_models() if model._meta.label != "doors.Tally")
    return [model.objects.count() for model in models], list(Log.objects.values_list("pk", "version"))


def fill(model, number, make):
    model.objects.bulk_create(model(**make(n)) for n in range(number))


def logs(number):
    return Log.objects.bulk_create(Log(format=1, snapshot=b"") for _ in range(number))


def posting(table, path, **body):
    return partial(table.host.post, path, json=body)


def said(table, number):
    """The ids of that many new lines of the story."""
    append(table.id, [event(words="So.") for _ in range(number)])
    last = Log.objects.get(pk=table.id).last_event
    return list(range(last - number + 1, last + 1))


def players(table, held):
    add = posting(table, f"{table.path}/stand-ins")
    for _ in range(held - 1):
        accepted(add())
    return add


def known(table, held):
    fill(Known, held, lambda _: {"campaign_id": table.id, "name": "A"})
    return posting(table, f"{table.path}/known", name="B")


def plays(table, held):
    lines = said(table, held + 2)
    entry = table.host.ok("POST", f"{table.path}/known", {"name": "A"})["id"]
    fill(Mention, held, lambda _: {"known_id": entry, "number": lines.pop()})
    return lambda: table.host.put(f"{table.path}/known/{entry}/plays/{lines.pop()}")


def pages(table, held):
    fill(SettingPage, held, lambda _: {"campaign_id": table.id, "title": "A"})
    return posting(table, f"{table.path}/pages", title="B", text="")


def versions(table, held):
    page, seen = SettingPage.objects.create(campaign_id=table.id, title="A", version=held), count(held)
    return lambda: table.host.put(
        f"{table.path}/pages/{page.pk}", json={"version": (n := next(seen)), "title": f"{n}", "text": ""}
    )


def edits(table, held):
    (line,), seen = said(table, 1), count(held)
    Entry.objects.filter(log=table.id, number=line).update(facts={"revision": held})
    return lambda: table.host.put(
        f"{table.path}/lines/{line}", json={"revision": (n := next(seen)), "words": f"{n}"}
    )


def applications(table, held):
    fill(get_application_model(), held, lambda _: {"user_id": table.host.id, "hash_client_secret": False})
    return posting(table, "/applications", name="A", redirect_uris=["https://a.example/"])


def campaigns(table, held):
    Campaign.objects.bulk_create(Campaign(log=log, host_id=table.host.id) for log in logs(held - 1))
    return posting(table, "/campaigns", name="A")


def characters(table, held):
    fill(Character, held, lambda _: {"owner_id": table.host.id, "sheet": {}})
    sheet = table.host.ok("GET", "/rulesets/star-moon-cross")["ready_made_characters"][0]
    return posting(table, "/characters", **sheet)


def devices(table, held):
    fill(Token, held - 1, lambda n: {"user_id": table.host.id, "digest": str(n)})
    return posting(table, "/tokens", username=table.host.username, password=PASSWORD)


def journals(table, held):
    Journal.objects.bulk_create(Journal(log=log, owner_id=table.host.id) for log in logs(held))
    return posting(table, "/journals", title="A")


def patterns(table, held):
    Library.objects.create(pk=table.host.id, user_id=table.host.id, size=held, next_place=held)
    return posting(table, "/t13/patterns", **PATTERN)


def webhooks(table, held):
    fill(
        Webhook, held, lambda _: {"owner_id": table.host.id, "topics": [], "my_cards": False, "active": False}
    )
    return posting(table, "/webhooks", url="https://a.example/", active=False)


@trials(
    {
        "Players in a campaign": players,
        "Entries of Characters Known": known,
        "Plays linked": plays,
        "Setting pages": pages,
        "Versions of a setting page": versions,
        "Edits of one line": edits,
        "`applications`": applications,
        "`campaigns`": campaigns,
        "`characters`": characters,
        "`devices`": devices,
        "`journals`": journals,
        "`patterns`": patterns,
        "`webhooks`": webhooks,
    }
)
def test_the_last_is_taken_and_the_next_is_refused(table, row, case):
    add = case(table, row.most - 1)
    accepted(add())
    before = everything()
    row.refuses(add())
    assert everything() == before


def boundaries(held):
    game = Game()
    for n in range(held):
        game.do(0, "set_boundary", kind="line", topic=f"Topic {n}")
    return partial(send, game, 0, "set_boundary", kind="line", topic="Another")


def npcs(held):
    game = Game().in_turn().do(0, "frame_scene")
    for n in range(held):
        game.do(1, "delegate_npc", npc=f"Bystander {n}", seat=2)
    return partial(send, game, 1, "delegate_npc", npc="Another", seat=2)


def marks(held):
    game = Game(ruleset="amber").in_turn().rig({0: "Death"})
    game.table.marks = [Mark(f"Sword {n}", 0, Card.FOOL) for n in range(held)]
    return partial(send, game, 0, "mark_object", card=Card.DEATH, interpretation="Mine.", object="Another")


def background(held):
    game = Game().in_turn()
    game.rewrite(0, background=[BackgroundElement(name=f"Thing {n}") for n in range(held)])
    return partial(send, game, 0, "note_background", name="Another")


def send(game, mover, type, /, **fields):
    game.apply(mover, MOVES[type](**fields))


def in_a_journal(type, fields, held):
    knight = Knight.made()
    for n in range(held):
        knight.move(type, **fields(f"Thing {n}"))
    return partial(knight.move, type, **fields("Another"))


@trials(
    {
        "A campaign's lines": boundaries,
        "NPCs given out": npcs,
        "A player's marks": marks,
        "Entries that play adds": background,
        "A journal's boundaries": partial(
            in_a_journal, "set_boundary", lambda it: {"kind": "line", "topic": it}
        ),
        "A journal's stars": partial(in_a_journal, "share_stars_and_wishes", lambda it: {"star": it}),
    }
)
def test_a_move_is_offered_until_the_edge_and_then_names_it(row, case):
    case(row.most - 1)()
    past = case(row.most)
    with pytest.raises(Refusal, match=f" {row.most} .* the limit") as refused:
        past()
    assert (refused.value.status, refused.value.code) == row.refusal


def refused_texts(caller, held):
    diary, numbers = Diary(caller).with_knight(), count()
    fill(Revision, held, lambda n: {"journal_id": diary.id, "entry": "prologue", "kind": "refused"})

    def add():
        stale = {"text": f"Text {next(numbers)}", "revision": 9}
        assert caller.put(f"{diary.path}/drafts/prologue", json=stale).status_code == 412

    return Revision.objects.filter(number=None), add


def exports(caller, held):
    diary = Diary(caller)
    fill(Export, held, lambda _: {"owner_id": caller.id, "log_id": diary.id, "created": timezone.now()})
    return Export.objects.all(), lambda: caller.ok("POST", f"{diary.path}/exports", {"format": "json"})


@trials({"A journal's refused texts": refused_texts, "A user's exports": exports})
def test_past_the_edge_the_oldest_goes(caller, row, case):
    rows, add = case(caller, row.most - 1)
    add()
    full = sorted(rows.values_list("pk", flat=True))
    add()
    assert (len(full), sorted(rows.values_list("pk", flat=True))[:-1]) == (row.most, full[1:])


@trial("A journal with its revisions")
def test_a_full_journal_refuses_long_entries_but_can_still_end(row):
    def with_room_for(characters):
        knight = Knight.made().draw("cups-1")
        knight.quest.ink = row.most - row.figures[1] - characters
        return knight

    assert with_room_for(1_001).move("write_deed", text="x" * 1_001).quest.ink == row.most
    with pytest.raises(Refusal, match=f"{row.most:,}") as refused:
        with_room_for(1_000).move("write_deed", text="x" * 1_001)
    assert (refused.value.status, refused.value.code) == row.refusal
    ending = with_room_for(0).move("write_deed", text="x" * 1_000).move("abandon_quest")
    assert ending.go_on().view.phase == "ended"
