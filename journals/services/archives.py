"""A journal as JSON that imports again, and as a book."""

from random import SystemRandom
from typing import Annotated, Literal

from pydantic import Field, field_validator
from pydantic_core import to_json

from accounts.models import User
from doors import bulk, imports
from doors.problems import FieldError, Malformed
from doors.shapes import Moment, OptionalLine, Shape
from doors.writing import writing
from journals.models import Draft, Revision
from journals.packs import the_pack
from journals.rules import invariants, years
from journals.rules.book import book
from journals.rules.invariants import MOST_REVISIONS
from journals.rules.play import Play
from journals.rules.state import EntryId, OptionalWriting, Quest
from journals.rules.views import JournalView
from journals.services.drafts import RevisionKind
from journals.services.journals import QUEST, open_journal, quest_of
from play.books.model import Book, Written
from play.exports.sources import Source

FORMAT_VERSION = 1


class ArchivedRevision(Shape):
    entry: EntryId
    kind: RevisionKind
    number: Annotated[int, Field(ge=1, le=MOST_REVISIONS)] | None
    title: OptionalLine
    text: OptionalWriting
    at: Moment


class JournalArchive(Shape):
    """What a `json` export of a journal holds."""

    format: Literal["trionfi-journal"]
    format_version: Annotated[int, Field(ge=1)]
    quest: Quest
    revisions: Annotated[
        list[ArchivedRevision], Field(max_length=MOST_REVISIONS, fail_fast=True), imports.InPieces()
    ] = []
    drafts: dict[EntryId, OptionalWriting] = {}

    @field_validator("format_version")
    @classmethod
    def _is_known(cls, version: int) -> int:
        """Raised past pydantic, so that it is not buried under complaints about the newer fields."""
        if version > FORMAT_VERSION:
            detail = f"is {version}, and this release reads up to {FORMAT_VERSION}. Upgrade this server."
            raise _refused("format_version", detail, "newer_format")
        return version


def _refused(place: str, cause: str, code: str) -> Malformed:
    return Malformed(f"{place}: {cause}", code=code, errors=[FieldError(place, cause)])


def archive(user: User, journal_id: str) -> bytes:
    """A `JournalArchive` as JSON. Its revisions are read a few at a time."""
    quest = quest_of(user, journal_id)
    rows = bulk.read(Revision.objects.filter(journal=journal_id), "id")
    fields = {
        "format": "trionfi-journal",
        "format_version": FORMAT_VERSION,
        "quest": quest,
        "revisions": (ArchivedRevision.model_validate(row, from_attributes=True) for row in rows),
        "drafts": dict(Draft.objects.filter(journal=journal_id).values_list("entry", "text")),
    }
    return to_json(fields, indent=1)


def read(content: bytes) -> JournalArchive:
    return imports.read(JournalArchive, content)


def restore(user: User, given: JournalArchive) -> JournalView:
    """It becomes a new journal, which nobody shares."""
    quest = given.quest.model_copy(deep=True)
    for place, cause in invariants.faults(quest):
        raise _refused(f"quest.{place}", f"{cause}.", "impossible_quest")
    years.settle(Play(quest, the_pack(), SystemRandom()))
    with writing():
        opened = open_journal(user, quest)
        for batch in imports.batches(given.revisions):
            Revision.objects.bulk_create(
                Revision(journal_id=opened.id, **each.model_dump()) for each in batch
            )
        Draft.objects.bulk_create(
            Draft(journal_id=opened.id, entry=key, number=1, text=text) for key, text in given.drafts.items()
        )
    return opened


def book_of(user: User, journal_id: str) -> Book:
    return book(quest_of(user, journal_id), the_pack(), user.username)


SOURCE = Source(
    kind=QUEST.name,
    book=book_of,
    archive=lambda user, journal_id: Written(archive(user, journal_id)),
)
