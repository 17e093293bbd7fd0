from typing import Annotated

from pydantic import Field

from accounts.models import User
from doors.operations import Call, operation
from doors.pages import PAGE_SIZE, Limit, Page
from doors.shapes import Id, Shape
from doors.streams import Stream
from games.rules.catalogue import TableMove
from games.rules.table.safety import Unsigned
from games.rules.views import TableView
from games.services import campaigns
from games.services import table as tables
from play import reading
from play.reading import AfterEvent, LogEvent
from play.rules.events import Channel
from play.streams.follower import Follower, StreamedEvent


class SeatChoice(Shape):
    character: Id
    """One of the caller's characters, with no problems under this campaign's numbers."""


@operation("GET", "/campaigns/{campaign}/table", brief=True)
def table(user: User, campaign: Id) -> TableView:
    """The table as the caller may see it, with their legal moves."""
    return tables.look(user, campaign)


@operation("POST", "/campaigns/{campaign}/moves", scope="play", versioned=True, brief=True)
def make_move(user: User, call: Call, campaign: Id, body: TableMove) -> TableView:
    """Make a move, and get the new view."""
    if call.idempotency_key is not None and isinstance(body, Unsigned):
        return tables.make_unsigned_move(user, campaign, body, call.expected_version, call.idempotency_key)
    return tables.make_move(user, campaign, body, call.expected_version)


@operation("PUT", "/campaigns/{campaign}/seat", scope="play")
def seat_character(user: User, campaign: Id, body: SeatChoice) -> TableView:
    """Bring a character to the caller's seat."""
    return campaigns.seat_character(user, campaign, body.character)


@operation("GET", "/campaigns/{campaign}/events")
def campaign_events(
    user: User,
    campaign: Id,
    after: AfterEvent = None,
    limit: Limit = PAGE_SIZE,
    channel: Channel | None = None,
    newest_first: bool = False,
) -> Page[LogEvent]:
    """The log, from its start."""
    reader = reading.reader(tables.TABLE.name, campaign, user)
    return reading.events(reader, after, limit, channel=channel, newest_first=newest_first)


@operation("GET", "/campaigns/{campaign}/stream")
def campaign_stream(
    user: User,
    call: Call,
    campaign: Id,
    after: AfterEvent = None,
    after_version: Annotated[int | None, Field(ge=0, lt=2**31, description="The version last seen.")] = None,
    views: Annotated[bool, Field(description="Put the reader's new view on the latest event.")] = False,
) -> Stream[StreamedEvent[TableView]]:
    """Events as they happen.

    It starts after `Last-Event-ID`, `after` or `after_version`, whichever is given first, or else from now.
    """
    return Follower(tables.TABLE, campaign, call, after, after_version, views)
