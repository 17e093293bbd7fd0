"""Taking the last move back. The table keeps only what that move changed, and only if it showed no card."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, Literal

from msgspec import msgpack

from games.rules.offers import GameMove, Offer, during
from games.rules.play import SERVER, Play
from games.rules.state import Frame, LastMove, Seat, Table
from play.rules.events import Event

_OUTSIDE_THE_GAME = {"safety", "pace", "last_move", "standing_pass", "name"}
_TABLE_FIELDS = [
    f for f in Table.__struct_fields__ if f not in {*_OUTSIDE_THE_GAME, "seats", "tarot", "shadow"}
]
_SEAT_FIELDS = [field for field in Seat.__struct_fields__ if field not in _OUTSIDE_THE_GAME]
_table_values, _seat_values = attrgetter(*_TABLE_FIELDS), attrgetter(*_SEAT_FIELDS)

Patch = list[tuple[tuple[str | int, ...], object]]
"""Places in the stored form of a table, each with the value that it had."""


class AskTakeBack(GameMove):
    """Ask to take back your move, while it is the last one made and if it showed no card to anyone.

    Every other player must agree. Play is not held up: the next move ends the question.
    """

    type: Literal["ask_take_back"] = "ask_take_back"
    rule = "table"
    group = "table"


class AnswerTakeBack(GameMove):
    """Say whether another player may take back their move. One refusal settles it."""

    type: Literal["answer_take_back"] = "answer_take_back"
    rule = "table"
    group = "table"
    agree: bool


def remember(before: Table, play: Play, move: GameMove) -> None:
    """A move of the game becomes the last move. Any other leaves that alone, unless it changed the game."""
    table = play.table
    if move.group == "play":
        is_final = not play.events or _shows_a_card(before, table, play.seat, play.events)
        table.last_move = (
            None
            if is_final
            else LastMove(play.seat, play.events[0].text, msgpack.encode(_changes(before, table)))
        )
    elif table.last_move and (_changes(before, table) or _shows_a_card(before, table, play.seat, ())):
        table.last_move = None


def _shows_a_card(before: Table, after: Table, seat: int, events: Sequence[Event]) -> bool:
    """A card that leaves the shoe, a hand or a penalty pile is seen by someone, or soon will be."""
    if before.tarot.shoe != after.tarot.shoe or before.shadow.shoe != after.shadow.shoe:
        return True
    for old, new in zip(before.seats, after.seats, strict=True):
        if old.hand != new.hand or old.penalties != new.penalties:
            return True
    # Swapping a card for its twin from another deck shows it, and changes no pile.
    face_up = before.seats[seat].bonus + before.seats[seat].reserve
    return any(event.secret or any(card not in face_up for card in event.cards) for event in events)


def _changes(before: Table, after: Table) -> Patch:
    pairs = zip(_TABLE_FIELDS, _table_values(before), _table_values(after), strict=True)
    patch: Patch = [((field,), old) for field, old, new in pairs if old != new]
    for name, old, new in (("tarot", before.tarot, after.tarot), ("shadow", before.shadow, after.shadow)):
        if old.discards != new.discards:
            patch.append(((name, "discards"), old.discards))
    for number, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
        if was != now:
            pairs = zip(_SEAT_FIELDS, _seat_values(was), _seat_values(now), strict=True)
            patch += [(("seats", number, field), old) for field, old, new in pairs if old != new]
    return patch


def is_granted(table: Table) -> bool:
    return table.last_move is not None and table.last_move.asking == []


def undone(stored: bytes, last: LastMove) -> bytes:
    """The stored table as it was before its last move."""
    table = msgpack.decode(stored)
    for (*path, field), value in msgpack.decode(last.patch):
        place: Any = table
        for part in path:
            place = place[part]
        place[field] = value
    table["last_move"] = None
    return msgpack.encode(table)


def _ask(play: Play, move: AskTakeBack) -> None:
    table, last = play.table, play.table.last_move
    assert last is not None
    last.asking = [n for n in table.players if n != play.seat and table.seats[n].is_persons]
    play.announce("take_back_asked", f"{play.name} asks to take back: {last.text}").channel = "talk"
    _announce_if_granted(play, last)


def _answer(play: Play, move: AnswerTakeBack) -> None:
    last = play.table.last_move
    assert last is not None
    assert last.asking is not None
    text = f"{play.name} {'agrees to the take-back' if move.agree else 'says that the move stands'}."
    play.announce("take_back_answered", text, agree=move.agree).channel = "talk"
    if move.agree:
        last.asking.remove(play.seat)
        _announce_if_granted(play, last)
    else:
        play.table.last_move = None


def _announce_if_granted(play: Play, last: LastMove) -> None:
    if is_granted(play.table):
        text = f"The table agrees, and this is taken back: {last.text}"
        play.announce("move_taken_back", text, seat=SERVER, version=last.version)


_ASK = Offer(AskTakeBack, "Ask to take back your move", _ask)


@during(Frame)
def taking_back(table: Table, seat: int) -> Iterator[Offer]:
    last = table.last_move
    if last is None:
        return
    if last.asking is None:
        if seat == last.seat:
            yield _ASK
    elif seat in last.asking:
        label = f"May {table.name(last.seat)} take back their move?"
        yield Offer(AnswerTakeBack, label, _answer, {"agree": [True, False]})
