"""What an archive must hold to that its shape cannot say. Each refusal names its place."""

from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from doors.problems import FieldError, Malformed
from doors.shapes import PROSE_LENGTH
from games.archive.format import LARGEST_NUMBER, MOST_CARDS, ArchivedEvent, ArchivedTable, CampaignArchive
from games.rules.resolution.record import OPPOSITION, STEPS, Resolution
from games.rules.session.closing import Seating
from games.rules.session.sessions import BetweenSessions, Session
from games.rules.state import FEWEST_PLAYERS, Frame

_SEATS = {
    "actor", "actors", "asked", "asked_by", "asker", "ayes", "bought_from", "buyer", "cast", "doomed",
    "flushed_by_right", "flushed_with_trump", "free", "gamemaster", "have_met", "last_to_play",
    "leader", "named", "narrates_regardless", "narrator", "noes", "npcs", "opponent", "order", "passed",
    "pools", "replaced", "seat", "seller", "tied", "to_play", "voters", "winner",
}  # fmt: skip
_ROWS = {"plays", "to_play"}
"""Lists whose items may be stored as rows, each of which starts with its seat."""
_LONGEST_LIST = 200


def broken(place: str, message: str) -> Malformed:
    place = place[:200]
    detail = f"The archive is broken at {place}: {message.rstrip('.')}. Nothing was imported."
    return Malformed(detail, errors=[FieldError(place, message)])


def check_names(archive: CampaignArchive) -> None:
    """Whatever names a character or a seat names one that is there."""
    known: set[str] = set()
    for number, character in enumerate(archive.characters):
        if character.id in known:
            raise broken(f"characters.{number}.id", "two characters have this id")
        if character.sheet.ruleset != archive.ruleset:
            raise broken(f"characters.{number}.sheet.ruleset", f"the campaign plays {archive.ruleset}")
        known.add(character.id)
    table = archive.table
    for number, seat in enumerate(table.seats):
        if seat.character is not None and seat.character not in known:
            raise broken(f"table.seats.{number}.character", "no character has this id, or it has two seats")
        known.discard(seat.character or "")
    _check_seats(table)


def _check_seats(table: ArchivedTable) -> None:
    seats = table.seats
    if table.own_seat >= len(seats) or seats[table.own_seat].vacant or seats[table.own_seat].stand_in:
        raise broken("table.own_seat", "it must be a player's seat")
    for place, order in (("order", table.order), ("next_seating", table.next_seating or ())):
        if len(set(order)) < len(order) or max(order, default=0) >= len(seats):
            raise broken(f"table.{place}", "it must list seats of the table, each once")
    if table.order and (
        len(table.order) < FEWEST_PLAYERS or not all(seats[n].character for n in table.order)
    ):
        raise broken("table.order", f"a session has {FEWEST_PLAYERS} or more seats, each with a character")
    for number, mark in enumerate(table.marks):
        if mark.seat >= len(seats):
            raise broken(f"table.marks.{number}.seat", "there is no such seat")


def checked_events(archive: CampaignArchive) -> Iterator[ArchivedEvent]:
    version, seats = 0, len(archive.table.seats)
    for number, event in enumerate(archive.events):
        if not version <= event.version <= archive.version:
            raise broken(f"events.{number}.version", "versions must rise, up to the campaign's own")
        version, facts = event.version, event.facts
        if event.seat is not None and event.seat >= seats:
            raise broken(f"events.{number}.seat", "there is no such seat")
        for name, fact in facts.items():
            if not _is_fact(fact):
                raise broken(f"events.{number}.facts.{name}", "a fact is text, a whole number, or a list")
        if type(facts.get("reversed", False)) is not bool:
            raise broken(f"events.{number}.facts.reversed", "it must be true or false")
        if event.type == "move_taken_back" and type(facts.get("version")) is not int:
            raise broken(f"events.{number}.facts.version", "it must be the version that was taken back")
        yield event


def check_papers(archive: CampaignArchive) -> None:
    papers, last = archive.papers, len(archive.events)
    for number, known in enumerate(papers.known):
        if max(known.events, default=0) > last:
            raise broken(f"papers.known.{number}.events", "there is no such event")
    revisions = [0] * (last + 1)  # For each event, a bit to each earlier wording.
    for number, wording in enumerate(papers.wordings):
        if wording.event > last:
            raise broken(f"papers.wordings.{number}.event", "there is no such event")
        if revisions[wording.event] >> wording.revision & 1:
            raise broken(f"papers.wordings.{number}", "this earlier wording is there twice")
        revisions[wording.event] |= 1 << wording.revision
    for number, checklist in enumerate(papers.checklists):
        if checklist.seat >= len(archive.table.seats):
            raise broken(f"papers.checklists.{number}.seat", "there is no such seat")


def _is_fact(fact: JsonValue) -> bool:
    if isinstance(fact, list):
        is_uniform = {type(item) for item in fact} in (set(), {int}, {str})
        return is_uniform and len(fact) <= MOST_CARDS and all(map(_is_fact, fact))
    if isinstance(fact, str):
        return _is_text(fact)
    return fact is None or (isinstance(fact, int) and abs(fact) <= LARGEST_NUMBER)


def _is_text(text: str) -> bool:
    return len(text) <= 3 * PROSE_LENGTH and "\x00" not in text


def check_values(table: ArchivedTable) -> None:
    """Every number in a frame is small, so no rule can be made to count for ever."""
    seats = set(table.order)
    for number, frame in enumerate(table.frames):
        for place, name, value in _leaves(f"table.frames.{number}", "", frame):
            if isinstance(value, str) and not _is_text(value):
                raise broken(place, "the text is too long, or holds the NUL character")
            if type(value) is not int:
                continue
            if name in _SEATS or name == "takers":
                if value not in seats and (name, value) != ("takers", OPPOSITION):
                    raise broken(place, "that seat is not in the session")
            elif not (least := -MOST_CARDS if name == "rank" else 0) <= value <= MOST_CARDS:
                raise broken(place, f"it must be from {least} to {MOST_CARDS}")


def _leaves(place: str, name: str, value: JsonValue) -> Iterator[tuple[str, str, JsonValue]]:
    """Each plain value, with its place and the name of the field that it is in."""
    if isinstance(value, list | dict) and len(value) > _LONGEST_LIST:
        raise broken(place, f"it has more than {_LONGEST_LIST} entries")
    if isinstance(value, dict):
        for key, item in value.items():
            yield place, "", key
            yield from _leaves(f"{place}.{key}", name if name == "npcs" or key.isdecimal() else key, item)
    elif isinstance(value, list):
        for number, item in enumerate(value):
            inner = "row" if name in _ROWS and isinstance(item, list) else name
            yield from _leaves(f"{place}.{number}", "seat" if (name, number) == ("row", 0) else inner, item)
    else:
        yield place, name, value


def check_nesting(stack: Sequence[Frame], in_session: bool) -> None:
    kinds = [type(frame) for frame in stack]
    inner = kinds[1:]
    is_nested = inner.count(Session) == 1 and Seating not in inner if in_session else inner in ([], [Seating])
    if kinds[0] is not BetweenSessions or BetweenSessions in inner or not is_nested:
        raise broken("table.frames", "these procedures cannot be under way together")
    for number, frame in enumerate(stack):
        if isinstance(frame, Resolution) and not set(frame.steps) <= STEPS.keys():
            raise broken(f"table.frames.{number}.steps", "there is no such step")
