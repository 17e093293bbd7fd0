"""A Player Turn: draw two cards, then act."""

from collections.abc import Iterator, Sequence
from typing import Literal

from games.rules.offers import GameMove, Offer, during
from games.rules.play import Play
from games.rules.resolution import declaring
from games.rules.session.closing import EndSession, close_session
from games.rules.session.drawing import CARDS_A_TURN, Drawing, cards_of_a_turn
from games.rules.session.introductions import Introductions
from games.rules.state import Phase, Table
from games.rules.turns import scenes
from games.rules.turns.record import TurnRecord


class EndTurn(GameMove):
    """As the Acting Player, end your turn. It passes to the left."""

    type: Literal["end_turn"] = "end_turn"
    rule = "turns"


class Turn(TurnRecord):
    rule = "turns"

    def phase(self) -> Phase:
        return "turn"

    def waiting_on(self, table: Table) -> Sequence[int]:
        return () if self._owes_a_hand(table) else (self.actor,)

    def proceed(self, play: Play) -> None:
        play.push(Drawing(draws=[cards_of_a_turn(play.table, self.actor)]))

    def prompt(self, table: Table) -> str:
        name = table.name(self.actor)
        if not table.seats[self.actor].alive:
            return f"{name} is dead. Their player brings in another character, or ends the turn."
        if self.confronted:
            return f"{name} answers what the Gamemaster has started."
        return f"It is {name}'s turn: to set a scene, attempt something, or end the turn."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        ending = [Offer(EndTurn, "End your turn", _end_turn, yields=True), _END_SESSION]
        if self.actor == table.order[-1]:
            ending.reverse()
        if not table.seats[seat].alive:
            yield from ending
            return
        acting, framing = [declaring.action(table, self)], [scenes.framing(self)]
        if self.has_acted and not self.confronted:
            yield from ending + acting + framing
        else:
            yield from (acting + framing if self.scene or self.confronted else framing + acting) + ending

    def _owes_a_hand(self, table: Table) -> bool:
        """A character who comes in during their player's own turn."""
        return table.seats[self.actor].needs_hand


def begin_turn(play: Play, actor: int) -> None:
    table, seat = play.table, play.table.seats[actor]
    turn = Turn(actor=actor)
    gamemaster = turn.gamemaster(table)
    text = f"{table.name(actor)}'s turn, with the player of {table.name(gamemaster)} as Gamemaster."
    play.announce("turn_started", text, seat=actor, gamemaster=gamemaster).channel = "story"
    play.push(turn)
    if seat.alive and not seat.has_drawn:
        play.push(Drawing(draws=[cards_of_a_turn(table, actor)]))
    seat.has_drawn = False


def _end_turn(play: Play, move: EndTurn) -> None:
    scenes.close(play)
    play.announce("turn_ended", f"{play.name}'s turn ends.")
    play.pop()


def _end_session(play: Play, move: EndSession) -> None:
    if play.table.find(Turn):
        scenes.close(play)
    close_session(play)


_END_SESSION = Offer(EndSession, "End the session", _end_session)


@during(Turn, Drawing, Introductions)
def stopping(table: Table, seat: int) -> Iterator[Offer]:
    """A session may also stop during the introductions, or before a turn's first card."""
    top, around = table.top, table.stack[-2]
    if isinstance(top, Drawing):
        untouched = [(draw.left, draw.initial) for draw in top.draws] == [(CARDS_A_TURN, False)]
        if untouched and isinstance(around, Turn) and seat in (around.actor, table.host):
            yield _END_SESSION
    elif seat == table.host and not (isinstance(top, Turn) and seat == top.actor):
        yield _END_SESSION
