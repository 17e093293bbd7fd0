"""Events as the chronicle shows them: public, with who said them and whether the reader may reword them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, QuerySet

from doors.pages import Page, page
from doors.problems import Missing
from games.chronicle import index, outline
from games.chronicle.access import Member
from games.chronicle.models import Shelved
from play.models import Entry
from play.reading import Recorded, event_number, tell
from play.rules.events import Channel, Event
from tarot.cards import Card

# Their words name something on a sheet, and only a move changes that.
_ON_A_SHEET = {"concession_taken", "vow_made"}


@dataclass(slots=True)
class StoryLine:
    """An event of the story or of table talk."""

    id: str
    """The event's id."""
    at: datetime
    type: str
    channel: Channel
    seat: int | None
    speaker: str
    """In table talk, who said it."""
    text: str
    """The server's account."""
    words: str
    """What the player wrote, as last edited."""
    cards: Sequence[Card]
    reversed: bool
    opens_headline: bool
    revision: int
    """How often it has been edited."""
    is_editable: bool
    """The reader wrote it."""


def line_of(recorded: Recorded, speaker: str = "", is_editable: bool = False) -> StoryLine:
    event = tell(recorded, None)
    return StoryLine(
        id=event.id,
        at=event.at,
        type=event.type,
        channel=event.channel,
        seat=event.seat,
        speaker=speaker,
        text=event.text,
        words=event.words,
        cards=event.cards,
        reversed=event.facts.get("reversed") is True,
        opens_headline=outline.opens_headline(recorded.event),
        revision=revision_of(recorded.event),
        is_editable=is_editable,
    )


def revision_of(entry: Entry | Event) -> int:
    return outline.count_in(entry, "revision") or 0


def lines(member: Member, numbers: Iterable[int]) -> list[StoryLine]:
    """In the order given. What a seat said before it was handed over is not its new holder's."""
    numbers = list(numbers)
    if not numbers:
        return []
    log = Entry.objects.filter(log=member.campaign.pk)
    entries = {entry.number: entry for entry in log.filter(number__in=numbers)}
    held_since = dict(log.filter(type=outline.HANDED_OVER).values_list("seat").annotate(Max("number")))

    def line(entry: Entry) -> StoryLine:
        if entry.seat is None:
            return line_of(Recorded.of(entry))
        by_holder = entry.number > held_since.get(entry.seat, 0)
        has_words = entry.type == outline.FRAMED or (bool(entry.words) and entry.type not in _ON_A_SHEET)
        speaker = ""
        if entry.channel == "talk":
            seats = member.table.seats
            speaker = (
                by_holder and entry.seat < len(seats) and seats[entry.seat].name
            ) or "An earlier player"
        return line_of(Recorded.of(entry), speaker, by_holder and has_words and entry.seat == member.seat)

    return [line(entries[number]) for number in numbers]


def page_of(
    member: Member, found: QuerySet[Shelved], after: str | None, limit: int, order: str = "-number"
) -> Page[StoryLine]:
    start = None if after is None else event_number(after)
    numbers = page(found.values_list("number", named=True), lambda row: row.number, start, limit, order)  # type: ignore[type-var,attr-defined]
    return Page(lines(member, numbers.results), numbers.cursor)


def told(member: Member, numbers: Iterable[int]) -> list[int]:
    """Those of these events that are in the story or in table talk, and were not taken back."""
    index.catch_up(member.campaign)
    found = Shelved.objects.filter(
        campaign=member.campaign, shelf__in=(outline.STORY, outline.TALK), number__in=numbers
    )
    return sorted(found.values_list("number", flat=True))


def one(member: Member, event_id: str) -> StoryLine:
    if not (numbers := told(member, [event_number(event_id)])):
        raise Missing("line of the chronicle")
    return lines(member, numbers)[0]
