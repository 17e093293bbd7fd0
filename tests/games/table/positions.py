from collections import Counter
from functools import cache
from random import Random

from characters.rules.ready_made import READY_MADE
from games.rules import engine, snapshot
from games.rules.legality import legal_moves
from tests.games.test_random_play import WEIGHTS, varied
from tests.support.play import Game


def positions(ruleset):
    """Tables in a session, a few for each frame and first offer that random play comes by."""
    return [snapshot.decode(stored) for stored in _stored(ruleset)]


@cache
def _stored(ruleset, moves=2500):
    game, rng = Game(4, ruleset, ready_made=READY_MADE[ruleset][::-1]), Random(3)
    table, seen, found = game.table, Counter(), []
    for _ in range(moves):
        if engine.phase(table) == "seating":
            table, _ = engine.draw_seating(table, rng)
        seat = rng.choice(engine.waiting_on(table))
        offered = [move for move in legal_moves(table, seat) if move.group == "play"]
        seen[kind := (type(table.top), offered[0].type)] += 1
        if table.order and seen[kind] <= 3:
            found.append(snapshot.encode(table))
        (move,) = rng.choices(offered, [WEIGHTS.get(move.type, 1) for move in offered])
        table, _ = engine.apply(table, seat, varied(move, rng), rng)
    return found
