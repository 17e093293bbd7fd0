"""The scenes that introduce each character, and then all of them to each other."""

from collections.abc import Iterator, Sequence
from typing import Literal

from doors.shapes import Prose
from games.rules.offers import GameMove, Offer
from games.rules.play import Play
from games.rules.state import Frame, Phase, Table


class IntroduceCharacter(GameMove):
    """Show the others your new character, in a short scene of your choosing."""

    type: Literal["introduce_character"] = "introduce_character"
    rule = "first-session"
    scene: Prose


class IntroduceGroup(GameMove):
    """Play your character's part in the scene where they all meet. The First Player sets that scene."""

    type: Literal["introduce_group"] = "introduce_group"
    rule = "first-session"
    scene: Prose


class Introductions(Frame):
    """Whatever one session leaves undone is taken up after the next one's Newsreel."""

    rule = "first-session"
    have_met: list[int] = []

    def phase(self) -> Phase:
        return "introductions"

    def waiting_on(self, table: Table) -> Sequence[int]:
        if strangers := self._strangers(table):
            return strangers
        if table.characters_have_met:
            return ()
        unmet = [seat for seat in table.order if seat not in self.have_met]
        return unmet if self.have_met else unmet[:1]

    def proceed(self, play: Play) -> None:
        play.table.characters_have_met = True
        play.pop()

    def prompt(self, table: Table) -> str:
        if self._strangers(table):
            return "Each new character is introduced in a short scene."
        return "The characters meet, in one scene with all of them present."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        if self._strangers(table):
            bought = [culture.name for culture in table.seats[seat].sheet.cultures if culture.from_background]
            showing = f", showing how they know the {bought[0]} culture" if bought else ""
            yield Offer(IntroduceCharacter, f"Introduce {table.name(seat)}{showing}", self._introduce)
        else:
            label = "Join the meeting" if self.have_met else "Set the scene where the characters meet"
            yield Offer(IntroduceGroup, label, self._meet)

    def _strangers(self, table: Table) -> list[int]:
        return [seat for seat in table.order if table.seats[seat].alive and not table.seats[seat].introduced]

    def _introduce(self, play: Play, move: IntroduceCharacter) -> None:
        play.mover.introduced = True
        play.announce("character_introduced", f"{play.name} is introduced.", words=move.scene)

    def _meet(self, play: Play, move: IntroduceGroup) -> None:
        text = f"{play.name} joins the meeting." if self.have_met else "The characters meet."
        self.have_met.append(play.seat)
        play.announce("group_introduced", text, words=move.scene)
