"""The log as one reader may know it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from msgspec.json import Decoder
from pydantic import Field

from accounts.models import User
from doors import wire
from doors.pages import Page
from doors.prepared import fetch_all
from doors.problems import Malformed, Missing
from play.models import Entry, Reader
from play.rules.events import Channel, Event, Fact, Secret
from tarot.cards import Card

AfterEvent = Annotated[str | None, Field(description="The id of the last event seen.")]

PAST_THE_END = 2**31 - 1
EVENTS_AT_ONCE = 500

_BETWEEN = """
    SELECT number, version, at, type, channel, seat, text, words,
        CAST(cards AS text), CAST(facts AS text), CAST(secret AS text)
    FROM play_entry WHERE log_id = %s AND number > %s AND number < %s AND type <> %s {}
    ORDER BY number {} LIMIT %s
"""
_read_cards = Decoder(list[Card]).decode
_read_secret = Decoder(Secret | None).decode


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
    seen = None if after is None else event_number(after)
    span = (0, PAST_THE_END if seen is None else seen) if newest_first else (seen or 0, PAST_THE_END)
    found = between(
        reader.log_id, *span, limit + 1, channels=[channel] if channel else (), newest_first=newest_first
    )
    cursor = str(found[limit - 1].number) if len(found) > limit else None
    return Page([tell(recorded, reader.seat) for recorded in found[:limit]], cursor)


def through(log_id: str, last: int) -> Iterator[Recorded]:
    """The whole log up to an event, read a batch at a time."""
    seen = 0
    while seen < last and (some := between(log_id, seen, last + 1, EVENTS_AT_ONCE)):
        yield from some
        seen = some[-1].number


def between(
    log_id: str,
    after: int,
    before: int,
    limit: int,
    *,
    channels: Sequence[Channel] = (),
    but_for: str = "",
    newest_first: bool = False,
) -> list[Recorded]:
    """Pages and streams read through here, since the ORM's rows would be most of their cost.

    It keeps to `channels` if there are any, and leaves out events of the type `but_for`.
    """
    among = f"AND channel IN ({', '.join(['%s'] * len(channels))})" if channels else ""
    sql = _BETWEEN.format(among, "DESC" if newest_first else "")
    rows = fetch_all(sql, (log_id, after, before, but_for, *channels, limit))
    return [
        Recorded(
            number,
            version,
            at if at.tzinfo else at.replace(tzinfo=UTC),  # SQLite keeps no zone.
            Event(
                type=type,
                channel=said_in,
                seat=seat,
                text=text,
                words=words,
                cards=_read_cards(cards),
                facts=wire.decode(facts),
                secret=secret and _read_secret(secret),
            ),
        )
        for number, version, at, type, said_in, seat, text, words, cards, facts, secret in rows
    ]
