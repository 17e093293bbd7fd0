"""Ending a session."""

from typing import Literal

from games.rules import sheets
from games.rules.offers import GameMove
from games.rules.play import Play
from games.rules.session.seating import draw_seats
from games.rules.state import Frame, Phase, Table

SESSIONS_TO_A_POINT = 5


class EndSession(GameMove):
    """As the Acting Player or the host, outside a Resolution, close the session and draw the seating."""

    type: Literal["end_session"] = "end_session"
    rule = "sessions"


class Seating(Frame):
    rule = "sessions"
    waits_for_server = True
    took_part: list[str]
    """The characters of the session just ended."""

    def phase(self) -> Phase:
        return "seating"

    def prompt(self, table: Table) -> str:
        return "The seating for the next session is being drawn."

    def proceed(self, play: Play) -> None:
        for number, seat in enumerate(play.table.seats):
            if seat.alive and seat.character_id in self.took_part:
                _count_session(play, number)
        play.table.next_seating = draw_seats(play)
        play.pop()


def close_session(play: Play) -> None:
    table = play.table
    play.unwind_to(table.stack[0])
    play.discard(*table.kitty)
    play.announce("session_ended", f"Session {table.session} ends.", session=table.session).channel = "story"
    play.push(Seating(took_part=[table.seats[seat].character_id for seat in table.order]))
    table.kitty, table.order, table.scene = [], [], None


def _count_session(play: Play, seat: int) -> None:
    """A character with potential earns a Character Point after every fifth session that it took part in."""
    owner = play.table.seats[seat]
    sheet = sheets.revised(play, owner.sheet, sessions=owner.sheet.sessions + 1)
    sheets.put(owner, sheet)
    if sheet.level == "potential" and sheet.sessions % SESSIONS_TO_A_POINT == 0:
        sheet = sheets.revised(play, sheet, character_points=sheet.character_points + 1)
        text = f"{sheet.name} earns a Character Point for {sheet.sessions} sessions."
        sheets.write(play, seat, sheet, "character_point_earned", text)
