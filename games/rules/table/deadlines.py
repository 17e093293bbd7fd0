"""How long the table waits for a move, and what it does then."""

from collections.abc import Sequence

from games.rules import stand_ins, words
from games.rules.legality import offers, waiting_on
from games.rules.play import Play
from games.rules.state import Lapse, Pace, Table
from games.rules.table import absence
from play.rules.events import Event

LAPSES_BEFORE_A_PAUSE = 6
"""A table that everyone has left must not play on alone."""

_THE_PLAYERS_OWN = {"vote", "agree_to_action", "push_through", "bring_in_character"}
"""A stand-in does not consent for a late player, stake their character's life, or choose their next one."""
CONSEQUENCES: dict[Lapse, str] = {
    "skip": "the player is skipped",
    "stand_in": "a stand-in makes the move",
    "pause": "play is paused",
}


def duration(minutes: int) -> str:
    size, unit = next(
        (n, unit) for n, unit in ((1440, "day"), (60, "hour"), (1, "minute")) if not minutes % n
    )
    return words.count(minutes // size, unit)


def set_pace(play: Play, pace: Pace | None) -> None:
    play.table.pace = pace and Pace(pace.minutes, pace.then)
    if pace:
        text = f"The host sets a deadline: after {duration(pace.minutes)}, {CONSEQUENCES[pace.then]}."
    else:
        text = "The host takes the deadline away."
    play.announce("deadline_set", text)


def wind_clock(before: Table, table: Table, events: Sequence[Event], now: int) -> None:
    """It runs in a session, and starts again when the game moves on or a vote is called. Talk does not."""
    pace = table.pace
    assert pace is not None
    awaited = waiting_on(table) if table.order else ()
    if not awaited or any(table.seats[seat].unclaimed for seat in awaited):
        pace.due = 0
    elif (
        not pace.due
        or len(table.stack) != len(before.stack)
        or any(event.channel != "talk" for event in events)
    ):
        pace.due = now + 60 * pace.minutes


def lapse(play: Play) -> None:
    table, pace = play.table, play.table.pace
    assert pace is not None
    late = list(waiting_on(table))
    pace.lapses += 1
    if pace.then == "pause" or pace.lapses > LAPSES_BEFORE_A_PAUSE:
        pause(play)
        return
    text = f"The deadline passes for {words.names(table, late)}, so {CONSEQUENCES[pace.then]}."
    play.announce("deadline_passed", text, seats=late)
    for seat in late:
        absence.skip(play, seat, _stand_in if pace.then == "stand_in" else absence.do_least)


def pause(play: Play) -> None:
    table = play.table
    assert table.pace is not None
    table.pace.lapses = 0
    text = f"The deadline passes for {words.names(table, waiting_on(table))}, so play is paused."
    play.events.append(table.safety.pause(text))


def _stand_in(play: Play, seat: int) -> None:
    move = stand_ins.choose(play.table, seat, play.rng)
    if move.type in _THE_PLAYERS_OWN:
        absence.do_least(play, seat)
    else:
        offer = next(offer for offer in offers(play.table, seat) if offer.move is type(move))
        absence.move_for(play, seat, offer, move)
