"""Characters Known: whom and what the story has met, each with the plays that made it."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Annotated, Literal, cast

from django.db.models import QuerySet
from pydantic import Field

from doors.problems import FieldError, Malformed, Missing
from doors.shapes import Id, Line, OptionalLine, OptionalProse, Shape
from games.chronicle import lines, papers
from games.chronicle.access import Member
from games.chronicle.lines import StoryLine
from games.chronicle.models import Known, Mention
from play.reading import event_number
from tarot.cards import Card

MOST_ENTRIES = 2000
MOST_PLAYS = 100

KnownKind = Literal["character", "creature", "place", "organisation"]


class KnownFacts(Shape):
    name: Line
    kind: KnownKind = "character"
    home: OptionalLine = ""
    """Where it is to be found."""
    relation: OptionalLine = ""
    """What it is to your characters."""
    notes: OptionalProse = ""


class NewKnown(KnownFacts):
    events: Annotated[tuple[Id, ...], Field(max_length=MOST_PLAYS)] = ()
    """The plays that made it."""


class KnownEdit(KnownFacts):
    version: papers.Version


@dataclass(slots=True)
class KnownSummary:
    id: str
    name: str
    kind: KnownKind
    home: str
    relation: str
    notes: str
    version: int


@dataclass(slots=True)
class KnownEntry(KnownSummary):
    cards: list[Card]
    """The cards of its plays."""
    plays: list[StoryLine]


def summary(known: Known) -> KnownSummary:
    kind = cast(KnownKind, known.kind)
    return KnownSummary(known.pk, known.name, kind, known.home, known.relation, known.notes, known.version)


def entry(member: Member, known: Known) -> KnownEntry:
    plays = lines.lines(member, lines.told(member, list(known.mentions.values_list("number", flat=True))))
    cards = list(dict.fromkeys(card for play in plays for card in play.cards))
    return KnownEntry(**asdict(summary(known)), cards=cards, plays=plays)


def listed(member: Member) -> QuerySet[Known]:
    return member.campaign.known.defer("terms")


def find(member: Member, known_id: str) -> Known:
    if found := member.campaign.known.filter(pk=known_id).first():
        return found
    raise Missing("entry")


def store(known: Known, facts: KnownFacts) -> None:
    for name in KnownFacts.model_fields:
        setattr(known, name, getattr(facts, name))
    papers.save(known, facts.name, facts.home, facts.relation, facts.notes)


def add(member: Member, facts: KnownFacts, events: Collection[str] = ()) -> Known:
    member.must_play()
    numbers = _plays(member, events)
    with papers.writing_papers(member):
        if member.campaign.known.count() >= MOST_ENTRIES:
            raise papers.full(f"The list holds {MOST_ENTRIES} entries. Delete one that you no longer need.")
        known = Known(campaign=member.campaign, author=member.user)
        store(known, facts)
        Mention.objects.bulk_create(Mention(known=known, number=number) for number in numbers)
    return known


def edit(member: Member, known_id: str, change: KnownEdit) -> Known:
    with papers.writing_papers(member):
        known = find(member, known_id)
        papers.must_be_current(known.version, change.version)
        store(known, change)
    return known


def link(member: Member, known_id: str, event_id: str) -> Known:
    member.must_play()
    number = int(lines.one(member, event_id).id)
    with papers.writing_papers(member):
        known = find(member, known_id)
        if known.mentions.exclude(number=number).count() >= MOST_PLAYS:
            raise papers.full(f"An entry is linked to at most {MOST_PLAYS} plays. Unlink one first.")
        Mention.objects.bulk_create([Mention(known=known, number=number)], ignore_conflicts=True)
    return known


def unlink(member: Member, known_id: str, event_id: str) -> None:
    with papers.writing_papers(member):
        find(member, known_id).mentions.filter(number=event_number(event_id)).delete()


def _plays(member: Member, events: Collection[str]) -> list[int]:
    wanted = set(map(event_number, events))
    numbers = lines.told(member, wanted)
    if strays := wanted.difference(numbers):
        message = f"Event {min(strays)} is not a line of this campaign's chronicle."
        raise Malformed(message, errors=[FieldError("events", message)])
    return numbers
