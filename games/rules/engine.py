"""The engine's doors. Each takes a table and gives another, and none changes the one that it took."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from random import Random

from characters.rules.sheet import Sheet
from doors.problems import FieldError, Malformed, Refusal
from games.rules import archived, seats, snapshot, words
from games.rules.house_rules import HouseRules
from games.rules.legality import offers, phase, prompt, waiting_on
from games.rules.offers import GameMove
from games.rules.play import SERVER, Play
from games.rules.rulesets import RULESETS
from games.rules.session.sessions import BetweenSessions
from games.rules.state import Deck, Table
from games.rules.table import absence, company, take_back
from games.rules.table.safety import Unsigned
from play.rules.events import Event

__all__ = [
    "Outcome",
    "add_seat",
    "apply",
    "change",
    "draw_seating",
    "new_table",
    "phase",
    "prompt",
    "waiting_on",
]

Outcome = tuple[Table, Sequence[Event]]
_TRUSTED = nullcontext()


def new_table(ruleset: str, house_rules: HouseRules) -> Table:
    if ruleset not in RULESETS:
        error = FieldError("ruleset", f"There is no such rule set. Choose {words.listed(RULESETS, 'or')}.")
        raise Malformed(f"ruleset: {error.message}", errors=[error])
    rules = house_rules.model_dump_json(exclude_defaults=True).encode()
    return Table(
        ruleset=ruleset, house_rules_json=rules, stack=[BetweenSessions()], tarot=Deck(), shadow=Deck()
    )


def change(table: Table, seat: int, rng: Random, make: Callable[[Play], object]) -> Outcome:
    """Makes a change, and then whatever follows from it, until the table waits for someone."""
    play = Play(snapshot.copy(table), seat, rng)
    play.table.last_move = None
    with archived.distrusted(play) if table.imported else _TRUSTED:
        make(play)
        _settle(play)
    return play.table, play.events


def _settle(play: Play) -> None:
    absence.settle(play)
    absence.end_passes_with_resolution(play.table)


def apply(table: Table, seat: int, move: GameMove, rng: Random) -> Outcome:
    play = Play(snapshot.copy(table), seat, rng)
    with archived.distrusted(play) if table.imported else _TRUSTED:
        _make(play, move)
    take_back.remember(table, play, move)
    return play.table, play.events


def _make(play: Play, move: GameMove) -> None:
    offer = next((offer for offer in offers(play.table, play.seat) if offer.move is type(move)), None)
    if offer is None:
        raise _not_on_offer(play, move)
    offer.check(play, move)
    if move.group == "table" and isinstance(move, Unsigned):
        play.seat = SERVER
    elif play.table.pace and move.group == "play" and not play.mover.stand_in:
        play.table.pace.lapses = 0
    offer.make(play, move)
    if (last := play.table.last_move) and take_back.is_granted(play.table):
        play.table = snapshot.decode(take_back.undone(snapshot.encode(play.table), last))
    _settle(play)


def _not_on_offer(play: Play, move: GameMove) -> Refusal:
    """It is built only from what is public, and from the mover's own offers."""
    table = play.table
    when = " ".join((inspect.getdoc(type(move)) or "").partition("\n\n")[0].split())
    if move.group == "play" and table.safety.paused:
        return play.refuse("paused", "Play is paused. Send `resume` when everyone is ready.", "table")
    if limit := move.limit_met(table, play.seat):
        return play.refuse("not_now", limit, move.rule)
    if move.group == "play" and play.seat not in waiting_on(table):
        return play.refuse(
            "not_your_turn", f"Wait for your move. {prompt(table)} ({move.type}: {when})", move.rule
        )
    instead = words.listed(_types(table, play.seat, move), "or")
    detail = f"{move.type} is not open to you now. ({when}) {prompt(table)} You can: {instead}."
    return play.refuse("not_now", detail, move.rule)


def _types(table: Table, seat: int, like: GameMove) -> Iterator[str]:
    return (
        offer.move.model_fields["type"].default
        for offer in offers(table, seat)
        if offer.move.group == like.group
    )


def add_seat(table: Table, name: str, rng: Random, *, stand_in: bool = False) -> Outcome:
    def make(play: Play) -> None:
        company.add_seat(play, name, stand_in)
        _equip_stand_in(play)

    return change(table, SERVER, rng, make)


def hand_over(play: Play, seat: int, name: str, stand_in: bool) -> None:
    play.seat = seat
    company.hand_over(play, seat, name, stand_in)
    _equip_stand_in(play)


def _equip_stand_in(play: Play) -> None:
    if play.mover.stand_in and not play.mover.character_id:
        seats.seat_ready_made(play, list(seats.unused_ready_mades(play.table).values())[-1])


def seat_character(table: Table, seat: int, character_id: str, sheet: Sheet, rng: Random) -> Outcome:
    return change(table, seat, rng, lambda play: seats.seat_character(play, character_id, sheet))


def draw_seating(table: Table, rng: Random) -> Outcome:
    return change(table, SERVER, rng, lambda play: play.table.top.proceed(play))
