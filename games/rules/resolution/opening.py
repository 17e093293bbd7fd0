"""Between the call of a Full Resolution and its cards: the chance to back out, and Background Tricks."""

from collections.abc import Iterator, Sequence
from typing import Literal

from games.rules.offers import GameMove, Offer
from games.rules.play import Play
from games.rules.resolution.call import call_again
from games.rules.resolution.payment import giving_up
from games.rules.resolution.record import Resolution, resolution, step
from games.rules.session.rounds import Round
from games.rules.state import Frame, Table


class AcceptDifficulty(GameMove):
    """Go ahead with a Full Resolution, now that you know its Difficulty and suit requirements."""

    type: Literal["accept_difficulty"] = "accept_difficulty"
    rule = "full-resolution"


class LastChance(Frame):
    rule = "full-resolution"
    seat: int

    def waiting_on(self, table: Table) -> Sequence[int]:
        return (self.seat,)

    def prompt(self, table: Table) -> str:
        action = resolution(table)
        return f"{table.name(self.seat)} takes on Difficulty {action.difficulty}, or backs out and fails."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        yield Offer(AcceptDifficulty, "Go ahead", _go_ahead)
        yield giving_up("Back out, and fail")

    def reopen_call(self, play: Play) -> None:
        call_again(play)


def _go_ahead(play: Play, move: AcceptDifficulty) -> None:
    play.pop()
    play.announce("difficulty_accepted", f"{play.name} goes ahead.")


@step
def last_chance(action: Resolution, play: Play) -> None:
    play.push(*(LastChance(seat=seat) for seat in action.deciders))


@step
def background_tricks(action: Resolution, play: Play) -> None:
    """The Gamemaster leads each."""
    for _ in range(action.background_tricks):
        play.push(Round(purpose="background", to_play=play.table.clockwise(action.gamemaster)))
