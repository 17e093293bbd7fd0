"""In a cooperative action, Supporting Players outside the Gamemaster's pool may pool their own tricks."""

from collections.abc import Iterator, Sequence
from typing import Literal

from games.rules import words
from games.rules.offers import GameMove, Offer, SeatNumber, seat_hints
from games.rules.play import Play
from games.rules.resolution import camps
from games.rules.resolution.record import Resolution, resolution, step
from games.rules.state import Frame, Table


class PoolTricks(GameMove):
    """Offer to count your tricks with another Supporting Player's. Both must name the same narrator."""

    type: Literal["pool_tricks"] = "pool_tricks"
    rule = "joint-actions"
    narrator: SeatNumber


class KeepTricks(GameMove):
    """Count your own tricks alone."""

    type: Literal["keep_tricks"] = "keep_tricks"
    rule = "joint-actions"


class Pooling(Frame):
    """With six seats at most, two players are ever free to pool, and two actors is the size allowed."""

    rule = "joint-actions"
    free: list[int]
    named: dict[int, int] = {}

    def waiting_on(self, table: Table) -> Sequence[int]:
        return [seat for seat in self.free if seat not in self.named]

    def proceed(self, play: Play) -> None:
        play.pop()
        narrator, *disputed = set(self.named.values())
        if not disputed:
            resolution(play.table).pools.append(sorted(self.free, key=lambda seat: seat != narrator))
            text = f"{words.names(play.table, self.free)} pool their tricks."
            play.announce("tricks_pooled", text, seat=narrator)

    def prompt(self, table: Table) -> str:
        return f"{words.names(table, self.free)} may pool their tricks."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        yield Offer(KeepTricks, "Keep your tricks apart", _keep, yields=True)
        hints = seat_hints(table, "narrator", self.free)
        yield Offer(PoolTricks, "Pool your tricks", self._pool, {"narrator": self.free}, hints=hints)

    def _pool(self, play: Play, move: PoolTricks) -> None:
        self.named[play.seat] = move.narrator
        play.announce(
            "pool_offered", f"{play.name} would pool, with {play.table.name(move.narrator)} narrating."
        )


def _keep(play: Play, move: KeepTricks) -> None:
    play.pop()
    play.announce("pool_declined", f"{play.name} will not pool.")


@step
def pooling(action: Resolution, play: Play) -> None:
    free = camps.bystanders(play.table, action)
    if action.joint == "cooperative" and len(free) > 1:
        play.push(Pooling(free=free))
