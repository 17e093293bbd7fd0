"""Changing a table: the engine's answer, and what must be stored along with it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from random import SystemRandom

from accounts.models import User
from characters.models import Character
from characters.services import store_sheet
from doors import receipts
from doors.prepared import fetch_one
from doors.problems import Forbidden, Missing
from doors.writing import writing
from games.models import Campaign
from games.rules import engine, snapshot, stand_ins
from games.rules.engine import Outcome
from games.rules.offers import GameMove
from games.rules.play import SERVER, Play
from games.rules.state import Seat, Table
from games.rules.table.deadlines import wind_clock
from games.rules.views import TableView, private, view
from games.services import deadlines
from play import storage
from play.kinds import Kind
from play.outbox.jobs import job
from play.storage import Position
from play.writes import Effect, Step, advance

RNG = SystemRandom()
STAND_IN_MOVES_IN_A_JOB = 50
_EMPTY_SEAT = Seat(name="")

TABLE = Kind(
    name="campaign",
    format=snapshot.FORMAT,
    encode=snapshot.encode,
    decode=snapshot.decode,
    waiting_on=engine.waiting_on,
    prompt=engine.prompt,
    view=view,
    private=private,
    never_changes_a_state=True,
    titles=lambda ids: dict(Campaign.objects.filter(pk__in=ids).values_list("pk", "name")),
)


def look(user: User, campaign_id: str) -> TableView:
    return view_at(storage.load(TABLE, campaign_id, user.pk))


def view_at(position: Position[Table]) -> TableView:
    shown: TableView = position.view(TABLE, position.seat)
    return shown


def make_move(user: User, campaign_id: str, move: GameMove, expected_version: int | None = None) -> TableView:
    def decide(before: Position[Table]) -> Step[Table]:
        return step(before, engine.apply(before.state, own_seat(before), move, RNG))

    return view_at(advance(TABLE, campaign_id, user, decide, expected_version))


def make_unsigned_move(
    user: User, campaign_id: str, move: GameMove, expected_version: int | None, key: str
) -> TableView:
    """Its receipt has no user, and no reply, which would hold a hand. A repeat gets the view as it now is."""

    def write() -> None:
        make_move(user, campaign_id, move, expected_version)

    own_seat(storage.load(TABLE, campaign_id, user.pk))
    with writing():
        storage.lock(campaign_id)
        receipts.once_for_anyone(key, (campaign_id, user.pk, move), write)
    return look(user, campaign_id)


def change(campaign_id: str, user: User | None, make: Callable[[Play], object], *effects: Effect) -> Table:
    """A change that is not a move. It is the doing of the user's seat, if they have one."""

    def decide(before: Position[Table]) -> Step[Table]:
        seat = SERVER if before.seat is None else before.seat
        return step(before, engine.change(before.state, seat, RNG, make), *effects)

    return advance(TABLE, campaign_id, user, decide).state


def own_seat(position: Position[Table]) -> int:
    if position.seat is None:
        raise Forbidden("A spectator has no seat. Ask the host for a player's invitation.", code="spectator")
    return position.seat


def step(
    before: Position[Table], outcome: Outcome, *effects: Effect, by_stand_in: bool = False
) -> Step[Table]:
    """Every change to a table is stored through here, so that sheets and jobs keep up with it."""
    table, events = outcome
    if table.last_move and not table.last_move.version:
        table.last_move.version = before.version + 1
    needed = [*effects, *_sheets(before, table)]
    if table.pace:
        wind_clock(before.state, table, events, deadlines.now())
        was_due = deadlines.due(before.state)
        if table.pace.due and not 0 < was_due <= table.pace.due:
            needed.append(partial(deadlines.set_alarm, before.log_id, table.pace.due))
    if engine.phase(table) == "seating" != engine.phase(before.state):
        needed.append(partial(draw_seating.enqueue, campaign_id=before.log_id))
    if not by_stand_in and stand_ins.owing(table):
        needed.append(partial(play_stand_ins.enqueue, campaign_id=before.log_id))
    return Step(table, events, needed, keeps_readers=not effects)


def _sheets(before: Position[Table], table: Table) -> Iterator[Effect]:
    """A character who leaves the table alive is free for another. The dead stay with their story."""
    for number, (old, new) in enumerate(zip_longest(before.state.seats, table.seats, fillvalue=_EMPTY_SEAT)):
        if old.alive and not old.vacant and old.character_id != new.character_id:
            yield partial(_store_sheet, before.log_id, number, old, stays=False)
        if new.character_id and (old.character_id, old.sheet_json) != (new.character_id, new.sheet_json):
            yield partial(_store_sheet, before.log_id, number, new, stays=True)


def _store_sheet(campaign_id: str, number: int, seat: Seat, stays: bool) -> None:
    holder = fetch_one(
        "SELECT user_id FROM play_reader WHERE log_id = %s AND seat = %s", (campaign_id, number)
    )
    owner = (
        holder[0] if holder else Character.objects.values_list("owner", flat=True).get(pk=seat.character_id)
    )
    store_sheet(seat.character_id, owner, campaign_id if stays else None, seat.sheet)


@job(attempts=None)
def draw_seating(campaign_id: str) -> None:
    """A second run finds the phase changed, and does nothing."""

    def decide(before: Position[Table]) -> Step[Table] | None:
        if engine.phase(before.state) != "seating":
            return None
        return step(before, engine.draw_seating(before.state, RNG))

    with suppress(Missing):  # The campaign was deleted.
        advance(TABLE, campaign_id, None, decide)


@job()
def play_stand_ins(campaign_id: str) -> None:
    """Moves for the stand-ins until the table waits for a person. With none in the session, it pauses."""
    moved = True

    def decide(before: Position[Table]) -> Step[Table] | None:
        nonlocal moved
        for seat in stand_ins.owing(before.state):
            move = stand_ins.choose(before.state, seat, RNG)
            return step(before, engine.apply(before.state, seat, move, RNG), by_stand_in=True)
        moved = False
        return None

    with suppress(Missing):
        for _ in range(STAND_IN_MOVES_IN_A_JOB):
            table = advance(TABLE, campaign_id, None, decide).state
            if not moved:
                return
        if table.order and all(table.seats[n].stand_in or table.seats[n].vacant for n in table.order):
            why = "Only stand-ins are playing, so play is paused."
            change(campaign_id, None, lambda play: play.events.append(play.table.safety.pause(why)))
        else:
            play_stand_ins.enqueue(campaign_id=campaign_id)
