"""A campaign as a file. It is made of what a spectator may see, and has no place for a hidden card."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue, StringConstraints

from characters.rules.sheet import Sheet
from doors.imports import InPieces
from doors.shapes import PROSE_LENGTH, Id, Line, Moment, OptionalLine, Shape, storable
from games.chronicle.archive import Papers
from games.rules.house_rules import HouseRules
from games.rules.offers import SeatNumber
from games.rules.state import KITTY_SIZE, LONGEST_DEADLINE, MOST_PLAYERS, Lapse
from play.rules.events import Channel
from play.rules.safety import MOST_BOUNDARIES, Limit
from tarot.cards import Card

FORMAT = 1
MOST_EVENTS = 250_000
MOST_CHARACTERS = 500
MOST_CARDS = 1000
LARGEST_NUMBER = 100_000_000


def _readable(version: int) -> int:
    if version > FORMAT:
        raise ValueError(
            f"a newer release wrote this archive, in format {version}, and this server reads up to format "
            f"{FORMAT}. Upgrade this server"
        )
    return version


Number = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Count = Annotated[int, Field(ge=0, le=MOST_CARDS)]
Cards = Annotated[tuple[Card, ...], Field(max_length=MOST_CARDS)]
Seats = Annotated[tuple[SeatNumber, ...], Field(max_length=MOST_PLAYERS)]
Text = Annotated[str, StringConstraints(max_length=3 * PROSE_LENGTH), AfterValidator(storable)]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_]{1,60}$")]


class ArchivedEvent(Shape):
    """Its id is its place in the list, from 1."""

    version: Number
    at: Moment
    type: Name
    channel: Channel
    seat: SeatNumber | None = None
    text: Text
    words: Text = ""
    cards: Cards = ()
    facts: Annotated[dict[Name, JsonValue], Field(max_length=30)] = Field(
        default_factory=dict, json_schema_extra={"default": {}}
    )


class ArchivedCharacter(Shape):
    id: Id
    """It gets another on import."""
    sheet: Sheet


class ArchivedSeat(Shape):
    stand_in: bool = False
    vacant: bool = False
    character: Id | None = None
    hand_count: Count = 0
    penalty_count: Count = 0
    reserve: Cards = ()
    bonus: Cards = ()
    pushing: Card | None = None
    pushed_points: Count = 0
    script_immunity: bool = False
    needs_hand: bool = False
    introduced: bool = False
    misses_turn: bool = False
    has_drawn: bool = False


class ArchivedDeck(Shape):
    copies: Annotated[int, Field(ge=0, le=12)] = 0
    discards: Cards = ()


class ArchivedMark(Shape):
    object: Line
    seat: SeatNumber
    card: Card


class ArchivedBoundary(Shape):
    kind: Limit
    topic: Line


class ArchivedSafety(Shape):
    paused: bool = False
    card: Literal["x", "n"] | None = None
    about: OptionalLine = ""
    boundaries: Annotated[tuple[ArchivedBoundary, ...], Field(max_length=MOST_BOUNDARIES)] = ()


class ArchivedDeadline(Shape):
    minutes: Annotated[int, Field(ge=1, le=LONGEST_DEADLINE)]
    then: Lapse


class ArchivedTable(Shape):
    seats: Annotated[tuple[ArchivedSeat, ...], Field(min_length=1, max_length=MOST_PLAYERS)]
    own_seat: SeatNumber
    """The seat of whoever made the archive. Whoever imports it takes this one."""
    order: Seats = ()
    next_seating: Seats | None = None
    session: Number = 0
    scenes: Number = 0
    scene: Number | None = None
    characters_have_met: bool = False
    tarot: ArchivedDeck = ArchivedDeck()
    shadow: ArchivedDeck = ArchivedDeck()
    kitty: Annotated[tuple[Card, ...], Field(max_length=KITTY_SIZE)] = ()
    marks: Annotated[tuple[ArchivedMark, ...], Field(max_length=MOST_CARDS)] = ()
    safety: ArchivedSafety = ArchivedSafety()
    deadline: Annotated[ArchivedDeadline | None, Field(exclude_if=lambda deadline: deadline is None)] = None
    """Its clock starts afresh, and waits for the seats to be claimed."""
    frames: Annotated[tuple[dict[str, JsonValue], ...], Field(min_length=1, max_length=30)]
    """The procedures under way, outermost first. Their shape is the server's own."""


class CampaignArchive(Shape):
    format: Literal["trionfi-campaign"]
    format_version: Annotated[int, Field(ge=1), AfterValidator(_readable)]
    name: Line
    ruleset: Id
    house_rules: HouseRules = HouseRules()
    version: Number
    characters: Annotated[
        tuple[ArchivedCharacter, ...], Field(max_length=MOST_CHARACTERS, fail_fast=True), InPieces()
    ] = ()
    table: ArchivedTable
    events: Annotated[
        tuple[ArchivedEvent, ...], Field(max_length=MOST_EVENTS, fail_fast=True), InPieces()
    ] = ()
    papers: Annotated[Papers, InPieces()] = Papers()
    """The chronicle's lists, setting pages, checklists and earlier wordings."""
