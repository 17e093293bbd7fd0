"""A campaign with a told story: the engine plays it in memory, and its log is stored in one step."""

from functools import cache
from itertools import count

from games.rules import engine
from games.rules.legality import legal_moves
from games.services.table import TABLE
from play.writes import Step, advance
from tests.support.play import Game

WORDS = ("interpretation", "narration", "setting", "title", "action", "stakes", "scene", "text")


@cache
def played(sessions=1, ruleset="star-moon-cross"):
    """Three seats play whole sessions. Every text that they write is different: "narration n17"."""
    game, serial = Game(3, ruleset, seed=4), count()
    while game.table.session < sessions or engine.phase(game.table) != "between_sessions":
        if engine.phase(game.table) == "seating":
            game.draw_seating()
            continue
        move = legal_moves(game.table, game.awaited)[0].example
        words = {name: f"{name} n{next(serial)}" for name in WORDS if name in type(move).model_fields}
        game.apply(game.awaited, move.model_copy(update=words))
    return game


def append(campaign_id, events, table=None):
    advance(TABLE, campaign_id, None, lambda before: Step(table or before.state, events))


def tell(group, sessions=1):
    """Adds the sessions' events to a group's log, and leaves its table as it is."""
    events = played(sessions).events
    append(group.id, events[next(n for n, each in enumerate(events) if each.type == "session_started") :])
    return group
