"""What a player may say at any time, outside the story."""

from collections.abc import Iterator
from typing import Literal

from doors.shapes import Prose
from games.rules.offers import GameMove, Offer, during
from games.rules.play import Play
from games.rules.resolution.record import Resolution
from games.rules.state import Frame, Table


class TableTalk(GameMove):
    """Say something out of character. It is kept apart from the story."""

    type: Literal["table_talk"] = "table_talk"
    rule = "table"
    group = "table"
    text: Prose


class ChooseScriptImmunity(GameMove):
    """Say whether the rules may kill your character. It is chosen outside a Resolution."""

    type: Literal["choose_script_immunity"] = "choose_script_immunity"
    rule = "first-session"
    group = "table"
    immune: bool


def _talk(play: Play, move: TableTalk) -> None:
    play.announce("table_talk", "Table talk.", words=move.text).channel = "talk"


def _choose_immunity(play: Play, move: ChooseScriptImmunity) -> None:
    play.mover.script_immunity = move.immune
    text = f"{play.name} {'has' if move.immune else 'gives up'} script immunity."
    play.announce("script_immunity_chosen", text, immune=move.immune)


_TALK = Offer(TableTalk, "Say something out of character", _talk)
_IMMUNITY = {
    False: Offer(ChooseScriptImmunity, "Take script immunity", _choose_immunity, {"immune": [True]}),
    True: Offer(ChooseScriptImmunity, "Give up script immunity", _choose_immunity, {"immune": [False]}),
}


@during(Frame)
def at_any_time(table: Table, seat: int) -> Iterator[Offer]:
    yield _TALK
    if not table.find(Resolution):
        yield _IMMUNITY[table.seats[seat].script_immunity]
