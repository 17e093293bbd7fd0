"""Random play while players come and go, deadlines pass, the host corrects sheets, and archives are made."""

from contextlib import suppress
from random import Random

import pytest

from characters.rules.ready_made import READY_MADE
from doors.problems import Refusal
from games.rules import engine, seats
from games.rules.legality import legal_moves
from games.rules.offers import BLANK
from games.rules.play import SERVER
from games.rules.state import Pace
from games.rules.table import company, corrections, deadlines
from tests.games.table.test_archive import archive_of, opened
from tests.games.test_random_play import MOVES_A_GAME, SEED, WEIGHTS, check_secrecy, varied
from tests.support.play import Game

OFTENER = {"skip_seat": 0.1, "narrate_death": 0.1, "set_standing_pass": 0.05, "answer_joining": 5}


def upset(play, rng):
    table = play.table
    number = rng.randrange(1, len(table.seats))
    seat, luck = table.seats[number], rng.random()
    if seat.vacant and seat.character_id and luck < 0.9:
        engine.hand_over(play, number, "heir", False)
    elif luck < 0.2:
        company.vacate(play, number)
    elif luck < 0.3 or not seat.character_id:
        company.add_seat(play, "newcomer", False)
        seats.seat_ready_made(play, rng.choice(READY_MADE[table.ruleset]))
    elif luck < 0.4:
        other = rng.choice(READY_MADE[table.ruleset]).model_copy(update={"dead": seat.dead})
        corrections.correct_sheet(play, number, other, "")
    elif table.order and engine.waiting_on(table):
        table.pace = Pace(1, rng.choice(["skip", "stand_in"]))
        deadlines.lapse(play)
        assert BLANK not in {event.words for event in play.events}


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_no_upheaval_breaks_the_table(ruleset):
    game, rng = Game(4, ruleset, seed=SEED).step(), Random(SEED)
    for number in range(MOVES_A_GAME):
        table = game.table
        if engine.phase(table) == "seating":
            game.draw_seating()
        elif rng.random() < 0.08 or len(table.players) < 3:
            with suppress(Refusal):  # A full table, or a correction that must wait.
                game.change(lambda play: upset(play, rng), SERVER)
        else:
            present = [n for n, seat in enumerate(table.seats) if not seat.vacant]
            movers = {rng.choice(table.top.waiting_on(table)), rng.choice(present)} & {*present}
            offered = [(seat, move) for seat in sorted(movers) for move in legal_moves(table, seat)]
            weights = [
                (WEIGHTS | OFTENER).get(move.type, 0.02 if move.group == "table" else 1)
                for _, move in offered
            ]
            ((seat, move),) = rng.choices(offered, weights)
            game.apply(seat, varied(move, rng))
        if number % 20 == 0:
            assert opened(archive_of(game.table), Random(0)).stack == game.table.stack
            check_secrecy(game.table, rng.choice([None, *range(len(game.table.seats))]), rng)
    assert {"seat_vacated", "seat_handed_over", "deadline_passed"} <= {event.type for event in game.events}
