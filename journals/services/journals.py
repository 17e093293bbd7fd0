"""Opening, finding, sharing and deleting a journal."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
from accounts.quotas import Quota
from doors.pages import Page, page
from doors.problems import Missing
from doors.shapes import Line, Shape
from doors.writing import writing
from journals.models import Journal
from journals.packs import the_pack
from journals.rules import engine
from journals.rules.state import Deck, Quest
from journals.rules.story import KnightStory, story
from journals.rules.views import JournalView, view
from play import storage
from play.kinds import Kind
from play.models import Log, Reader
from play.writes import open_log

JOURNALS = Quota("journals", 500, lambda user: user.journals.count())

QUEST = Kind(
    name="journal",
    format=1,
    encode=lambda quest: quest.model_dump_json().encode(),
    decode=Quest.model_validate_json,
    waiting_on=engine.waiting_on,
    prompt=engine.prompt,
    view=lambda quest, _, version: view(quest, the_pack(), version),
    titles=lambda ids: dict(Journal.objects.filter(pk__in=ids).values_list("pk", "title")),
)


class NewJournal(Shape):
    title: Line
    deck: Deck = "digital"
    """With a `physical` deck, you draw your own cards and type their names."""


@dataclass(slots=True)
class JournalSummary:
    id: str
    title: str
    prompt: str
    """What to do next."""
    shared: bool
    updated: datetime


def create(user: User, new: NewJournal) -> JournalView:
    return open_journal(user, Quest(id="new", title=new.title, deck=new.deck))


def open_journal(user: User, quest: Quest) -> JournalView:
    with writing():
        JOURNALS.claim(user)
        log = open_log(QUEST, quest)
        quest.id = log.pk
        Log.objects.filter(pk=log.pk).update(snapshot=QUEST.pack(quest))
        Reader.objects.create(log=log, user=user, seat=0)
        Journal.objects.create(log=log, owner=user, title=quest.title)
    return view(quest, the_pack(), log.version)


def find(user: User, journal_id: str) -> Journal:
    if journal := Journal.objects.visible_to(user).filter(pk=journal_id).first():
        return journal
    raise Missing("journal")


def quest_of(user: User, journal_id: str) -> Quest:
    return storage.load(QUEST, journal_id, user.pk).state


def look(user: User, journal_id: str) -> JournalView:
    position = storage.load(QUEST, journal_id, user.pk)
    return view(position.state, the_pack(), position.version)


def listed(user: User, after: str | None, limit: int) -> Page[JournalSummary]:
    journals = Journal.objects.visible_to(user).select_related("log").defer("log__snapshot")
    return page(journals, _summary, after, limit)


def _summary(journal: Journal) -> JournalSummary:
    return JournalSummary(
        journal.pk, journal.title, journal.log.prompt, bool(journal.link), journal.log.updated
    )


def delete(user: User, journal_id: str) -> None:
    with writing():
        storage.lock(find(user, journal_id).pk)
        Log.objects.filter(pk=journal_id).delete()


def share(user: User, journal_id: str) -> str:
    """The link's secret. A journal has one link at a time, so asking again gives the same."""
    Journal.objects.visible_to(user).filter(pk=journal_id, link=None).update(link=secrets.token_urlsafe(24))
    return link_of(user, journal_id)


def link_of(user: User, journal_id: str) -> str:
    if link := find(user, journal_id).link:
        return link
    raise Missing("link")


def revoke(user: User, journal_id: str) -> None:
    Journal.objects.filter(pk=find(user, journal_id).pk).update(link=None)


def shared(link: str) -> KnightStory:
    journal = Journal.objects.filter(link=link, owner__is_active=True).first()
    if journal is None:
        raise Missing("shared journal")
    return story(storage.load(QUEST, journal.pk, None).state, the_pack().book)
