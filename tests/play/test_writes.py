"""The write path, with a game whose state is the list of what was said."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.models import User
from doors import receipts
from doors.problems import Conflict, Missing, Stale, Unavailable
from play import reading, storage
from play.kinds import KINDS, Kind
from play.models import Entry, Log, Reader
from play.rules.events import Event, Secret
from play.writes import Step, advance, open_log, readers_changed
from tarot.cards import Card


class Chat:
    def __init__(self):
        self.kind = Kind(
            name="chat",
            format=1,
            encode=lambda state: json.dumps(state).encode(),
            decode=json.loads,
            waiting_on=lambda state: [len(state) % 2],
            prompt=lambda state: "Say something.",
            view=lambda state, seat, version: state,
            titles=lambda ids: {},
        )
        self.id = open_log(self.kind, []).pk
        self.users = [User.objects.create_user(f"talker-{seat}") for seat in range(3)]
        for user, seat in zip(self.users, (0, 1, None), strict=True):
            Reader.objects.create(log_id=self.id, user=user, seat=seat)

    def say(self, words, *effects, version=None, meanwhile=(), **fields):
        interruptions = iter(meanwhile)

        def decide(before):
            next(interruptions, lambda: None)()
            given = {"type": "said", "channel": "talk", "seat": 0, "text": "", "secret": None} | fields
            return Step([*before.state, words], [Event(words=words, **given)], effects)

        return advance(self.kind, self.id, self.users[0], decide, version)

    def state(self):
        return storage.load(self.kind, self.id, None).state

    def events(self, reader=0):
        return reading.events(reading.reader("chat", self.id, self.users[reader]), None, 500).results


@pytest.fixture
def chat(db):
    yield Chat()
    del KINDS["chat"]


def at_once(tasks):
    def in_thread(task):
        try:
            return task()
        except (Stale, Conflict) as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        return list(threads.map(in_thread, tasks))


@pytest.mark.parametrize("words", ["null", "12", "[1]", 'é "\\u0000" %s \\ \n 🂡', ""])
def test_an_event_is_read_as_it_was_written(chat, words):
    facts = {"points": 3, "won": True, "suit": None, "seats": [1, 2], "character": "abc"}
    chat.say(words, text=words, cards=[Card("fool")], facts=facts)
    (event,) = chat.events()
    assert (event.id, event.version, event.text, event.words) == ("1", 1, words, words)
    assert (event.cards, event.facts) == ([Card("fool")], facts)
    assert event.at == Log.objects.get().updated
    assert Entry.objects.get(secret__isnull=True).character == "abc"


def test_only_its_seat_reads_a_secret(chat):
    chat.say("", text="A card.", secret=Secret(0, "The Fool.", [Card("fool")]))
    told = [(event.text, event.cards) for reader in range(3) for event in chat.events(reader)]
    assert told == [("The Fool.", [Card("fool")]), ("A card.", []), ("A card.", [])]


def test_a_move_that_loses_a_race_is_decided_again(chat):
    assert chat.say("second", meanwhile=[lambda: chat.say("first")]).version == 2
    assert chat.state() == [event.words for event in chat.events()] == ["first", "second"]


def test_one_that_named_a_version_is_refused_instead(chat):
    with pytest.raises(Stale):
        chat.say("second", version=0, meanwhile=[lambda: chat.say("first")])
    assert chat.state() == ["first"]


def test_a_player_removed_during_their_move_does_not_make_it(chat):
    def remove():
        Reader.objects.filter(seat=0).delete()
        readers_changed(Log.objects.all())

    with pytest.raises(Missing):
        chat.say("late", meanwhile=[remove])
    assert chat.state() == []


def test_a_move_and_its_effects_commit_together_or_not_at_all(chat):
    with pytest.raises(ZeroDivisionError):
        chat.say("lost", lambda: User.objects.create_user("effect"), lambda: 1 / 0)
    assert (chat.state(), chat.events(), User.objects.count()) == ([], [], 3)


def test_a_snapshot_from_a_newer_release_is_left_alone(chat):
    Log.objects.update(format=2)
    with pytest.raises(Unavailable, match="Upgrade"):
        chat.say("hello")


@pytest.mark.django_db(transaction=True)
def test_races_between_threads(chat):
    said = [str(number) for number in range(30)]
    made = at_once([lambda words=words: chat.say(words) for words in said])
    assert sorted(position.version for position in made) == list(range(1, 31))
    assert sorted(chat.state()) == sorted(said)
    assert [(int(event.id), event.words) for event in chat.events()] == list(enumerate(chat.state(), 1))

    made = at_once([lambda: chat.say("mine", version=30)] * 6)
    assert sum(isinstance(outcome, Stale) for outcome in made) == 5

    def keyed():
        return receipts.once(chat.users[0].pk, "key", "request", lambda: chat.say("once").version)

    assert at_once([keyed] * 6) == [32] * 6
    assert chat.state()[30:] == ["mine", "once"]
