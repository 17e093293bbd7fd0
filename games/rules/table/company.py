"""Players who leave, and those who take their place. A seat keeps its character and its cards."""

from games.rules import sheets
from games.rules.play import Play
from games.rules.state import MOST_PLAYERS, Seat, Table


def _seat_name(table: Table, seat: int) -> str:
    character = table.seats[seat].character_name
    return f"seat {seat + 1} ({character})" if character else f"seat {seat + 1}"


def free_seat(table: Table) -> int | None:
    """For a newcomer. A character who waits for another player is given up only if there is no other room."""
    vacant = [n for n, seat in enumerate(table.seats) if seat.vacant and n not in table.order]
    empty = [n for n in vacant if not table.seats[n].character_id]
    unused = [len(table.seats)] if len(table.seats) < MOST_PLAYERS else []
    return next(iter(empty + unused + vacant), None)


def add_seat(play: Play, name: str, stand_in: bool) -> None:
    table = play.table
    number = free_seat(table)
    if number is None:
        detail = f"A table seats {MOST_PLAYERS} players. Ask the host for a spectator's invitation."
        raise play.refuse("table_full", detail, "sessions")
    play.seat, text = number, f"{'A stand-in' if stand_in else 'A player'} takes seat {number + 1}."
    if number == len(table.seats):
        table.seats.append(Seat(name=name, stand_in=stand_in))
        play.announce("seat_taken", text)
    else:
        sheets.give_up_cards(play, number)
        table.seats[number] = Seat(name=name, stand_in=stand_in)
        table.marks = [mark for mark in table.marks if mark.seat != number]
        play.announce("seat_handed_over", text)


def vacate(play: Play, seat: int) -> None:
    """Before the first session there is no story to keep, and the character leaves with its player."""
    table = play.table
    how = "leaves" if seat == play.seat else "is removed by the host from"
    play.announce("seat_vacated", f"A player {how} {_seat_name(table, seat)}.", vacated=seat)
    if table.session:
        left = table.seats[seat]
        left.name, left.vacant, left.stand_in, left.standing_pass = "", True, False, None
    else:
        table.seats[seat] = Seat(name="", vacant=True)


def hand_over(play: Play, seat: int, name: str, stand_in: bool) -> None:
    table = play.table
    taken = table.seats[seat]
    taken.name, taken.stand_in, taken.standing_pass = name, stand_in, None
    taken.vacant = taken.unclaimed = False
    text = f"The host hands {_seat_name(table, seat)} to {'a stand-in' if stand_in else 'another player'}."
    play.announce("seat_handed_over", text, seat=seat)


def heirs(table: Table) -> list[int]:
    """The seats that the host's role may pass to."""
    return [n for n, seat in enumerate(table.seats) if n != table.host and seat.is_persons]


def pass_hosting(play: Play, seat: int) -> None:
    if seat not in heirs(play.table):
        detail = "The new host must be another person with a seat."
        raise play.refuse("not_a_player", detail, "table", "user")
    play.table.host = seat
    play.announce("host_changed", f"The player in {_seat_name(play.table, seat)} is now the host.", host=seat)
