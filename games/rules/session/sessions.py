"""Opening a session, the order of its parts, and the time between two."""

from collections.abc import Iterator, Sequence
from typing import Literal

from doors.shapes import Prose
from games.rules import piles, words
from games.rules.offers import GameMove, Offer, during
from games.rules.play import SERVER, Play
from games.rules.session.closing import close_session
from games.rules.session.drawing import Drawing, initial_hand
from games.rules.session.introductions import Introductions
from games.rules.session.newsreel import Newsreel
from games.rules.session.seating import draw_seats
from games.rules.state import FEWEST_PLAYERS, Frame, Phase, Table
from games.rules.turns.turn import begin_turn


class StartSession(GameMove):
    """Open a session, once three players have characters."""

    type: Literal["start_session"] = "start_session"
    rule = "sessions"


class SharePlan(GameMove):
    """Between sessions, tell the others what you mean to do next, so that they can prepare."""

    type: Literal["share_plan"] = "share_plan"
    rule = "sessions"
    plan: Prose


class BetweenSessions(Frame):
    """The bottom of the stack."""

    rule = "sessions"

    def phase(self) -> Phase:
        return "between_sessions"

    def waiting_on(self, table: Table) -> Sequence[int]:
        unready = [n for n, seat in enumerate(table.seats) if not seat.character_id and not seat.vacant]
        return unready if unready and len(table.players) < FEWEST_PLAYERS else [table.host]

    def prompt(self, table: Table) -> str:
        if (lacking := FEWEST_PLAYERS - len(table.players)) > 0:
            return f"The table needs {words.count(lacking, 'more player')} with a character."
        return f"Session {table.session + 1} is ready to start."


class Session(Frame):
    """Turns pass to the left until someone ends the session. Players come and go between turns."""

    rule = "sessions"
    had_turn: list[int] = []
    """In this round."""

    def proceed(self, play: Play) -> None:
        table = play.table
        table.order = _present(table, table.order)
        if len(table.order) < FEWEST_PLAYERS:
            play.announce("too_few_players", "Too few players are left to go on.", seat=SERVER)
            close_session(play)
            return
        if set(table.order) <= set(self.had_turn):
            self.had_turn = []
        actor = next(seat for seat in table.order if seat not in self.had_turn)
        self.had_turn.append(actor)
        if table.seats[actor].misses_turn:
            table.seats[actor].misses_turn = table.seats[actor].has_drawn = False
            play.announce("turn_missed", f"{table.name(actor)} spent this turn in a Joint Scene.", seat=actor)
        else:
            begin_turn(play, actor)


def _present(table: Table, order: list[int]) -> list[int]:
    """A newcomer sits last."""
    players = table.players
    return [seat for seat in dict.fromkeys(order + players) if seat in players]


@during(BetweenSessions)
def starting(table: Table, seat: int) -> Iterator[Offer]:
    if len(table.players) >= FEWEST_PLAYERS:
        yield Offer(StartSession, f"Start session {table.session + 1}", _start)
    if table.session:
        yield Offer(SharePlan, "Share a plan for the next session", _share_plan)


def _start(play: Play, move: StartSession) -> None:
    """Hands, Reserve Hands and penalty cards carry over. Everything else is shuffled."""
    table = play.table
    table.session += 1
    play.announce(
        "session_started", f"Session {table.session} begins.", session=table.session
    ).channel = "story"
    table.order = _present(table, table.next_seating or draw_seats(play))
    table.next_seating = None
    piles.gather(play)
    piles.deal_kitty(play)
    play.announce("kitty_dealt", "Nine cards are dealt to the kitty.", seat=SERVER, cards=table.kitty)
    hands = [initial_hand(table, seat) for seat in table.order if table.seats[seat].needs_hand]
    play.push(Drawing(draws=hands, opens_session=True), Newsreel(), Introductions(), Session())


def _share_plan(play: Play, move: SharePlan) -> None:
    text = f"A plan for {play.name} in session {play.table.session + 1}."
    play.announce("plan_shared", text, words=move.plan, session=play.table.session + 1).channel = "talk"
