"""The chronicle's part of a campaign's archive. It names no account."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, count
from typing import Annotated, Self

from django.db import connection
from pydantic import AfterValidator, Field, StringConstraints, field_validator, model_validator

from doors import bulk
from doors.imports import InPieces, batches
from doors.shapes import PROSE_LENGTH, Moment, OptionalLine, OptionalProse, Shape, storable
from games.chronicle import checklist, known, papers, setting, trumps
from games.chronicle.checklist import ChecklistAnswers
from games.chronicle.editing import MOST_REVISIONS
from games.chronicle.known import MOST_ENTRIES
from games.chronicle.models import Known, Mention, PageVersion, Preferences, SettingPage, TrumpNote, Wording
from games.chronicle.tasks import index_chronicles
from tarot.cards import Card

EventNumber = Annotated[int, Field(ge=1, lt=2**31)]


class ArchivedKnown(known.KnownFacts):
    events: Annotated[tuple[EventNumber, ...], Field(max_length=known.MOST_PLAYS)]


class ArchivedTrumpNote(Shape):
    card: Card
    notes: OptionalProse

    @field_validator("card")
    @classmethod
    def _is_a_trump(cls, card: Card) -> Card:
        if not card.is_trump:
            raise ValueError("this card is not a trump")
        return card


class ArchivedPageVersion(setting.PageText):
    at: Moment


class ArchivedPage(Shape):
    versions: Annotated[
        tuple[ArchivedPageVersion, ...], Field(min_length=1, max_length=setting.MOST_VERSIONS), InPieces()
    ]
    """Oldest first."""


class ArchivedChecklist(Shape):
    seat: Annotated[int, Field(ge=0, lt=16)]
    answers: ChecklistAnswers


class ArchivedWording(Shape):
    event: EventNumber
    revision: Annotated[int, Field(ge=0, lt=MOST_REVISIONS)]
    title: OptionalLine
    words: Annotated[str, StringConstraints(max_length=3 * PROSE_LENGTH), AfterValidator(storable)]
    """As long as an imported event's words may be."""
    replaced: Moment


class Papers(Shape):
    known: Annotated[tuple[ArchivedKnown, ...], Field(max_length=MOST_ENTRIES), InPieces()] = ()
    trump_notes: tuple[ArchivedTrumpNote, ...] = ()
    pages: Annotated[tuple[ArchivedPage, ...], Field(max_length=setting.MOST_PAGES), InPieces()] = ()
    checklists: tuple[ArchivedChecklist, ...] = ()
    wordings: Annotated[tuple[ArchivedWording, ...], InPieces()] = ()

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        _must_differ("a trump's notes", (note.card for note in self.trump_notes))
        _must_differ("a seat's checklist", (each.seat for each in self.checklists))
        return self


def _must_differ(what: str, keys: Iterable[Hashable]) -> None:
    if len(listed := list(keys)) != len(set(listed)):
        raise ValueError(f"{what} is there twice")


def pack(campaign_id: str) -> dict[str, object]:
    """The fields of `Papers`. Each list is an iterator, which reads a few rows at a time."""
    entries = Known.objects.filter(campaign=campaign_id).defer("terms").prefetch_related("mentions")
    notes = TrumpNote.objects.filter(campaign=campaign_id).order_by("card").values("card", "notes")
    checklists = checklist.current(campaign_id).order_by("seat").values("seat", "answers")
    wordings = Wording.objects.filter(campaign=campaign_id)
    return {
        "known": map(_known, bulk.read(entries, "id")),
        "trump_notes": map(ArchivedTrumpNote.model_validate, notes),
        "pages": _pages(campaign_id),
        "checklists": map(ArchivedChecklist.model_validate, checklists),
        "wordings": map(_wording, bulk.read(wordings, "number", "revision", at_once=500)),
    }


def _known(entry: Known) -> ArchivedKnown:
    facts = {name: getattr(entry, name) for name in known.KnownFacts.model_fields}
    return ArchivedKnown(**facts, events=tuple(sorted(mention.number for mention in entry.mentions.all())))


def _wording(old: Wording) -> ArchivedWording:
    return ArchivedWording(
        event=old.number, revision=old.revision, title=old.title, words=old.words, replaced=old.replaced
    )


def _pages(campaign_id: str) -> Iterator[dict[str, object]]:
    for page in SettingPage.objects.filter(campaign=campaign_id).order_by("pk").values_list("pk", flat=True):
        rows = bulk.read(PageVersion.objects.filter(page=page), "version")
        versions = (ArchivedPageVersion(title=row.title, text=row.text, at=row.at) for row in rows)
        if first := next(versions, None):  # The page may have been deleted since.
            yield {"versions": chain([first], versions)}


def unpack(campaign_id: str, archived: Papers) -> None:
    """Call it in the import's transaction, once the events are stored under their own numbers."""
    for facts in archived.known:
        known.store(entry := Known(campaign_id=campaign_id), facts)
        Mention.objects.bulk_create(Mention(known=entry, number=number) for number in set(facts.events))
    for note in archived.trump_notes:
        trumps.store(TrumpNote(campaign_id=campaign_id, card=note.card), note.notes)
    for page in archived.pages:
        _unpack_page(campaign_id, page)
    Preferences.objects.bulk_create(
        Preferences(
            campaign_id=campaign_id, seat=each.seat, version=1, answers=each.answers.model_dump(mode="json")
        )
        for each in archived.checklists
    )
    stamp = connection.ops.adapt_datetimefield_value
    bulk.insert(
        Wording,
        ("campaign_id", "number", "revision", "title", "words", "replaced"),
        (
            (campaign_id, old.event, old.revision, old.title, old.words, stamp(old.replaced))
            for old in archived.wordings
        ),
    )
    index_chronicles.enqueue()


def _unpack_page(campaign_id: str, archived: ArchivedPage) -> None:
    latest = archived.versions[-1]
    page = SettingPage(
        campaign_id=campaign_id, title=latest.title, text=latest.text, version=len(archived.versions) - 1
    )
    papers.save(page, page.title, page.text)
    numbers = count(1)
    for batch in batches(archived.versions):
        PageVersion.objects.bulk_create(
            PageVersion(page=page, version=next(numbers), **each.model_dump()) for each in batch
        )
