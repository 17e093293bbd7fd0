"""The Newsreel: each player in turn starts a Headline, and everyone adds to it."""

from games.rules.play import SERVER, Play
from games.rules.session.rounds import Round
from games.rules.state import Frame, Phase


class Newsreel(Frame):
    rule = "newsreel"
    headlines: int = 0

    def phase(self) -> Phase:
        return "newsreel"

    def proceed(self, play: Play) -> None:
        table = play.table
        if not self.headlines:
            play.announce("newsreel_started", "The Newsreel begins.", seat=SERVER).channel = "story"
        if self.headlines == len(table.order):
            play.pop()
        else:
            play.push(Round(purpose="headline", to_play=table.clockwise(table.order[self.headlines])))
            self.headlines += 1
