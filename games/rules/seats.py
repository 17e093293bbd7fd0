"""Who sits at the table, and the character that each brings."""

from collections.abc import Iterator
from typing import Literal

from characters.rules import creation
from characters.rules.ready_made import READY_MADE
from characters.rules.sheet import Sheet
from doors.problems import FieldError, Refusal
from doors.shapes import Line
from games.rules import piles, sheets
from games.rules.offers import GameMove, Offer, during
from games.rules.play import Play
from games.rules.resolution.record import Resolution
from games.rules.state import Frame, Table
from games.rules.turns.record import TurnRecord


class BringInCharacter(GameMove):
    """After your character's death, go on with a ready-made one. Seat one of your own to use that instead."""

    type: Literal["bring_in_character"] = "bring_in_character"
    rule = "characters"
    ready_made: Line


def seat_character(play: Play, character_id: str, sheet: Sheet) -> None:
    table = play.table
    if sheet.ruleset != table.ruleset:
        detail = f"{sheet.name} is made for {sheet.ruleset}. Bring a character for {table.ruleset}."
        raise play.refuse("wrong_ruleset", detail, "characters", "character")
    if sheet.dead:
        raise play.refuse(
            "character_dead", f"{sheet.name} is dead. Bring another.", "characters", "character"
        )
    if table.order and (play.mover.alive or _is_resolving(table, play.seat)):
        detail = "Change characters between sessions, or after the Resolution in which yours died."
        raise play.refuse("character_in_play", detail, "characters")
    numbers = table.house_rules.starting_numbers
    if problems := creation.problems(sheet, numbers):
        raise Refusal(
            "character_unfinished",
            f"{sheet.name} is not ready for this campaign. {' '.join(p.message for p in problems)}",
            rule=table.rules.page("characters"),
            errors=[FieldError(problem.field, problem.message) for problem in problems],
        )
    _enter(play, character_id, creation.begin(sheet, numbers))


def unused_ready_mades(table: Table) -> dict[str, Sheet]:
    taken = {seat.character_name for seat in table.seats}
    ready = {sheet.name: sheet for sheet in READY_MADE.get(table.ruleset, ())}
    return {name: sheet for name, sheet in ready.items() if name not in taken} or ready


def seat_ready_made(play: Play, sheet: Sheet) -> None:
    """It keeps the book's numbers, whatever the group's."""
    _enter(play, play.rng.randbytes(12).hex(), creation.begin(sheet, None))


def _enter(play: Play, character_id: str, sheet: Sheet) -> None:
    """Nothing passes to a successor but the bonus cards that their player holds for the opposition."""
    seat, turn = play.mover, play.table.find(TurnRecord)
    if not seat.dead:
        sheets.give_up_cards(play, play.seat)
    if turn and (scene := turn.scene):
        scene.cast = [guest for guest in scene.cast if guest != play.seat]
        scene.declared = None if play.seat == turn.actor else scene.declared
    seat.character_id, seat.needs_hand = character_id, True
    seat.introduced = seat.misses_turn = seat.has_drawn = False
    if sheet.draws_from_shadow and play.table.order:
        piles.add_shadow_deck(play)
    sheets.write(play, play.seat, sheet, "character_seated", f"{sheet.name} joins the story.")


def _is_resolving(table: Table, seat: int) -> bool:
    return any(isinstance(frame, Resolution) and seat in frame.parties for frame in table.stack)


def successor(table: Table, seat: int) -> Iterator[Offer]:
    if ready := unused_ready_mades(table):
        yield Offer(
            BringInCharacter,
            "Bring in a new character",
            lambda play, move: seat_ready_made(play, ready[move.ready_made]),
            {"ready_made": list(ready)},
        )


@during(Frame)
def after_death(table: Table, seat: int) -> Iterator[Offer]:
    if table.seats[seat].dead and not _is_resolving(table, seat):
        yield from successor(table, seat)
