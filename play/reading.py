"""The log as one reader may know it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import Field

from accounts.models import User
from doors.pages import Page, page
from doors.problems import Malformed, Missing
from play.models import Entry, Reader
from play.rules.events import Channel, Event, Fact, Secret
from tarot.cards import Card

AfterEvent = Annotated[str | None, Field(description="The id of the last event seen.")]


@dataclass(slots=True)
class Recorded:
    number: int
    version: int
    at: datetime
    event: Event

    @classmethod
    def of(cls, entry: Entry) -> "Recorded":
        secret = entry.secret
        event = Event(
            type=entry.type,
            channel=entry.channel,  # type: ignore[arg-type]
            seat=entry.seat,
            text=entry.text,
            words=entry.words,
            cards=[Card(card) for card in entry.cards],
            facts=entry.facts,
            secret=secret
            and Secret(secret["seat"], secret["text"], [Card(card) for card in secret["cards"]]),
        )
        return cls(entry.number, entry.version, entry.at, event)


@dataclass(slots=True)
class LogEvent:
    """Something that happened, as the reader may know it."""

    id: str
    version: int
    """The version that its move made. One move may make several events."""
    at: datetime
    type: str
    channel: Channel
    """`story` is the fiction, `play` is cards and numbers, and `talk` is said out of character."""
    seat: int | None
    text: str
    """The server's account, with its arithmetic."""
    words: str
    """What the player wrote."""
    cards: Sequence[Card]
    facts: Mapping[str, Fact]


def tell(recorded: Recorded, seat: int | None) -> LogEvent:
    """Every event that leaves the server passes through here."""
    event = recorded.event
    known = event.secret if event.secret and event.secret.seat == seat else event
    return LogEvent(
        id=str(recorded.number),
        version=recorded.version,
        at=recorded.at,
        type=event.type,
        channel=event.channel,
        seat=event.seat,
        text=known.text,
        words=event.words,
        cards=known.cards,
        facts=event.facts,
    )


def reader(kind: str, log_id: str, user: User) -> Reader:
    found = Reader.objects.filter(log=log_id, log__kind=kind, user=user).first()
    if found is None:
        raise Missing(kind)
    return found


def event_number(event_id: str) -> int:
    if not (event_id.isascii() and event_id.isdecimal() and len(event_id) < 10):
        raise Malformed("That is not an event's id. Send the `id` of the last event that you saw.")
    return int(event_id)


def events(
    reader: Reader,
    after: str | None,
    limit: int,
    *,
    channel: Channel | None = None,
    newest_first: bool = False,
) -> Page[LogEvent]:
    entries = Entry.objects.filter(log=reader.log_id)
    return page(
        entries.filter(channel=channel) if channel else entries,
        lambda entry: tell(Recorded.of(entry), reader.seat),
        None if after is None else event_number(after),
        limit,
        "-number" if newest_first else "number",
    )
