"""Making a campaign's archive."""

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from accounts.models import User
from characters.models import Character
from doors import bulk, wire
from doors.bodies import IMPORT_BYTES, IMPORT_VALUES, holds_more
from games.archive import output
from games.archive.format import FORMAT, MOST_CHARACTERS, MOST_EVENTS, ArchivedSeat, ArchivedTable
from games.chronicle.archive import pack
from games.rules.state import Seat, Table
from games.services import campaigns
from games.services.table import TABLE, own_seat
from play import storage
from play.books.model import Written
from play.reading import tell, through

SHEETS_AT_ONCE = 10
PLAIN_SEAT_FIELDS = [name for name in ArchivedSeat.model_fields if name in Seat.__struct_fields__]
PLAIN_TABLE_FIELDS = ["order", "next_seating", "session", "scenes", "scene", "characters_have_met", "kitty"]
_PUBLIC_COLUMNS = ("version", "at", "type", "channel", "seat", "text", "words", "cards", "facts")
_columns = attrgetter(*_PUBLIC_COLUMNS)


def check_may_export(user: User, campaign_id: str) -> None:
    own_seat(storage.load(TABLE, campaign_id, user.pk))


def archive(user: User, campaign_id: str) -> Written:
    """The table at one version, and its log up to that version."""
    check_may_export(user, campaign_id)
    counts: Counter[str] = Counter()
    content = output.encoded(_fields(user, campaign_id, counts))
    excess = _excess(content, counts["events"], counts["characters"])
    warning = (
        f"This archive is whole, but cannot be imported: it holds more than {excess}, which is an import's "
        "limit. A backup of the server keeps a campaign of any size."
    )
    return Written(content, [warning] if excess else [])


def _fields(user: User, campaign_id: str, counts: Counter[str]) -> Iterator[tuple[str, object]]:
    yield "format", "trionfi-campaign"
    yield "format_version", FORMAT
    yield "name", campaigns.visible(user, campaign_id).name
    yield "papers", pack(campaign_id)  # Before the table, so that they name no event past the end of the log.
    position = storage.load(TABLE, campaign_id, user.pk)
    table, counts["events"] = position.state, position.last_event
    yield "ruleset", table.ruleset
    yield "house_rules", table.house_rules
    yield "version", position.version
    yield "characters", _characters(campaign_id, table, counts)
    yield "table", public_table(table, own_seat(position))
    yield "events", _events(campaign_id, position.last_event)


def _characters(campaign_id: str, table: Table, counts: Counter[str]) -> Iterator[object]:
    seated = {one.character_id: one.sheet for one in table.seats if one.character_id}
    for one in bulk.read(Character.objects.filter(log=campaign_id), "id", at_once=SHEETS_AT_ONCE):
        counts["characters"] += 1
        yield {"id": one.pk, "sheet": seated.pop(one.pk, None) or one.parsed}
    counts["characters"] += len(seated)
    yield from ({"id": id, "sheet": sheet} for id, sheet in seated.items())


def _excess(content: bytes, events: int, characters: int) -> str | None:
    for held, most, what in (
        (events, MOST_EVENTS, "events"),
        (characters, MOST_CHARACTERS, "characters"),
        (len(content), IMPORT_BYTES, "bytes"),
    ):
        if held > most:
            return f"{most:,} {what}"
    return f"{IMPORT_VALUES:,} values" if holds_more(content, IMPORT_VALUES) else None


def _events(campaign_id: str, last: int) -> Iterator[bytes]:
    for recorded in through(campaign_id, last):
        row = zip(_PUBLIC_COLUMNS, _columns(tell(recorded, None)), strict=True)
        yield wire.encode({name: value for name, value in row if value or value in (0, "")})


def public_table(table: Table, own_seat: int) -> ArchivedTable:
    """Frames hold only cards that lie face up."""
    plain: dict[str, Any] = {name: getattr(table, name) for name in PLAIN_TABLE_FIELDS}
    plain |= {
        "own_seat": own_seat,
        "seats": [_seat(seat) for seat in table.seats],
        "tarot": {"copies": table.tarot.copies, "discards": table.tarot.discards},
        "shadow": {"copies": table.shadow.copies, "discards": table.shadow.discards},
        "marks": table.marks,
        "safety": table.safety,
        "deadline": table.pace and {"minutes": table.pace.minutes, "then": table.pace.then},
        "frames": table.stack,
    }
    return ArchivedTable.model_validate_json(wire.encode(plain))


def _seat(seat: Seat) -> dict[str, Any]:
    return {name: getattr(seat, name) for name in PLAIN_SEAT_FIELDS} | {
        "character": seat.character_id or None,
        "hand_count": len(seat.hand),
        "penalty_count": len(seat.penalties),
    }
