"""Drafts and revisions. Words that are about to be lost are set by among their entry's revisions."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, cast

from django.db import connection
from django.utils import timezone
from pydantic import Field

from accounts.models import User
from doors.ids import new_id
from doors.pages import Page, page
from doors.prepared import fetch_all
from doors.problems import Missing, Stale
from doors.shapes import Shape
from doors.writing import writing
from journals.models import Draft, Revision
from journals.rules.state import JournalEntry, Number, OptionalWriting
from journals.rules.story import entry
from journals.rules.years import entries_due
from journals.services.journals import find, quest_of
from play import storage

MOST_SET_BY = 100

# These are on a move's path, where the ORM would add half as much again.
_CLOSE_DRAFT = "DELETE FROM journals_draft WHERE journal_id = %s AND entry = %s RETURNING text"
_ADD_REVISION = """
    INSERT INTO journals_revision (id, journal_id, entry, kind, number, title, text, at)
    VALUES (%s, %s, %s, 'saved', %s, %s, %s, %s) RETURNING id
"""

RevisionKind = Literal["saved", "refused", "draft"]


class NewDraft(Shape):
    text: OptionalWriting
    revision: Number = 0
    """The entry's revision that the draft began from. An unwritten entry is at 0."""
    replaces: int = Field(0, ge=0)
    """The `number` of the draft that this editor last saw. Any other is set by as a revision, not lost."""


@dataclass(slots=True)
class DraftView:
    entry: str
    number: int
    text: str
    at: datetime


@dataclass(slots=True)
class RevisionView:
    entry: str
    kind: RevisionKind
    """`refused` came on a stale version. `draft` was a draft that another took the place of."""
    number: int | None
    """Only a saved revision has one."""
    title: str
    text: str
    at: datetime


def save(user: User, journal_id: str, key: str, new: NewDraft) -> DraftView:
    with writing():
        storage.lock(find(user, journal_id).pk)
        quest = quest_of(user, journal_id)
        now = quest.entries.get(key, JournalEntry(text="", revision=0))
        if not (now.revision or entry(quest, key) or key in entries_due(quest).values()):
            raise Missing("open entry")
        if new.revision == now.revision:
            return _replace(journal_id, key, new)

    def keep() -> None:
        if not now.text.startswith(new.text):
            set_by(journal_id, key, Revision.Kind.REFUSED, new.text)

    keep()
    stale = Stale(f"This entry is now at revision {now.revision}. Your draft is kept among its revisions.")
    stale.keep = keep
    raise stale


def _replace(journal_id: str, key: str, new: NewDraft) -> DraftView:
    draft, _ = Draft.objects.get_or_create(journal_id=journal_id, entry=key)
    if draft.number != new.replaces and not new.text.startswith(draft.text):
        set_by(journal_id, key, Revision.Kind.DRAFT, draft.text)
    draft.number, draft.text, draft.at = draft.number + 1, new.text, timezone.now()
    draft.save()
    return DraftView(key, draft.number, draft.text, draft.at)


def record(journal_id: str, key: str, written: JournalEntry) -> None:
    """Stores an entry's new revision, and closes its draft."""
    for (draft,) in fetch_all(_CLOSE_DRAFT, (journal_id, key)):
        if not written.text.startswith(draft):
            set_by(journal_id, key, Revision.Kind.DRAFT, draft)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    fetch_all(_ADD_REVISION, (new_id(), journal_id, key, written.revision, written.title, written.text, now))


def set_by(journal_id: str, key: str, kind: Revision.Kind, text: str, title: str = "") -> None:
    revisions = Revision.objects.filter(journal=journal_id)
    if text and not revisions.filter(entry=key, text=text, title=title).exists():
        Revision.objects.create(journal_id=journal_id, entry=key, kind=kind, text=text, title=title)
        oldest = revisions.filter(number=None).order_by("-pk")[MOST_SET_BY:]
        revisions.filter(pk__in=oldest.values("pk")).delete()


def drafts(user: User, journal_id: str) -> list[DraftView]:
    found = Draft.objects.filter(journal=find(user, journal_id)).order_by("pk")
    return [DraftView(draft.entry, draft.number, draft.text, draft.at) for draft in found]


def revisions(user: User, journal_id: str, key: str, after: str | None, limit: int) -> Page[RevisionView]:
    return page(find(user, journal_id).revisions.filter(entry=key), _shown, after, limit)


def _shown(row: Revision) -> RevisionView:
    return RevisionView(row.entry, cast(RevisionKind, row.kind), row.number, row.title, row.text, row.at)
