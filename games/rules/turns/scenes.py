"""Scenes: framing one, playing in it, and the Gamemaster's part."""

from collections.abc import Iterator
from typing import Literal

from doors.shapes import Line, OptionalProse, Prose
from games.rules import sheets
from games.rules.offers import GameMove, Offer, SeatNumber, during, seat_hints
from games.rules.play import Play
from games.rules.state import Table
from games.rules.turns import change
from games.rules.turns.record import Scene, TurnRecord

MOST_NPCS = 20


class FrameScene(GameMove):
    """As the Acting Player, open a scene: where and when it is, and who is there. It ends the one before."""

    type: Literal["frame_scene"] = "frame_scene"
    rule = "scenes"
    title: Line
    setting: OptionalProse = ""
    flashback: bool = False
    """It happened before the story's present."""


class EndScene(GameMove):
    """As the Acting Player, close the scene and go on with your turn."""

    type: Literal["end_scene"] = "end_scene"
    rule = "scenes"


class Roleplay(GameMove):
    """Say what your character, or a part of the world that you play, says and does. No card is needed."""

    type: Literal["roleplay"] = "roleplay"
    rule = "scenes"
    text: Prose
    npc: Line | None = None
    """Speak as an NPC that you were given."""


class NarrateDeath(GameMove):
    """In a scene, tell of your own character's death. Nobody else may, and it cannot be undone."""

    type: Literal["narrate_death"] = "narrate_death"
    rule = "concessions"
    group = "table"
    narration: Prose
    confirm_death: Literal[True]


class Confront(GameMove):
    """As the Gamemaster, have an NPC start something. What is resolved is the Acting Player's answer."""

    type: Literal["confront"] = "confront"
    rule = "resolution"
    action: Prose
    """What the NPC does, and wants."""


class DelegateNpc(GameMove):
    """As the Gamemaster, give a Supporting Player an NPC to play in this scene."""

    type: Literal["delegate_npc"] = "delegate_npc"
    rule = "scenes"
    npc: Line
    seat: SeatNumber

    def limit_met(self, table: Table, seat: int) -> str | None:
        turn = table.find(TurnRecord)
        if turn and turn.scene and len(turn.scene.npcs) >= MOST_NPCS:
            return f"This scene has {MOST_NPCS} NPCs given out, which is the limit. Play any others yourself."
        return None


def framing(turn: TurnRecord) -> Offer:
    return Offer(FrameScene, "Set a new scene" if turn.scene else "Set a scene", _frame)


def open_scene(play: Play, title: str, setting: str = "", flashback: bool = False) -> Scene:
    close(play)
    table = play.table
    scene = table.innermost(TurnRecord).scene = Scene(title=title, flashback=flashback)
    table.scene = table.scenes = table.scenes + 1
    text = f"{'Flashback' if flashback else 'Scene'}: {title}"
    event = play.announce(
        "scene_framed", text, words=setting, scene=table.scene, title=title, flashback=flashback
    )
    event.channel = "story"
    return scene


def close(play: Play) -> None:
    """A change that was declared for the scene takes effect."""
    turn = play.table.innermost(TurnRecord)
    if turn.scene:
        if turn.scene.declared:
            change.take_effect(play, turn.actor, turn.scene.declared)
        play.announce("scene_ended", "The scene ends.", seat=turn.actor, scene=play.table.scene)
        turn.scene = play.table.scene = None


def _frame(play: Play, move: FrameScene) -> None:
    """A vow that claims the character's next scene is kept by this one, unless it is a flashback."""
    open_scene(play, move.title, move.setting, move.flashback)
    sheet = play.mover.sheet
    owed = next((vow for vow in sheet.vows if vow.kept_as == "next_scene"), None)
    if owed and not move.flashback:
        vows = list(sheet.vows)
        vows.remove(owed)
        text = f"This scene is owed to {sheet.name}'s vow: {owed.name}"
        sheets.write(play, play.seat, sheets.revised(play, sheet, vows=vows), "vow_kept", text)


@during(TurnRecord)
def in_a_turn(table: Table, seat: int) -> Iterator[Offer]:
    turn, scene = table.innermost(TurnRecord), table.innermost(TurnRecord).scene
    gamemaster = turn.gamemaster(table)
    parts = [npc for npc, player in scene.npcs.items() if player == seat] if scene else []
    parts += [mark.object for mark in table.marks if mark.seat == seat]
    if parts or seat == gamemaster or seat in turn.in_scene:
        example = {} if seat == gamemaster or seat in turn.in_scene else {"npc": parts[0]}
        yield Offer(Roleplay, "Say what happens", _roleplay, {"npc": list(dict.fromkeys(parts))}, example)
    if scene and seat == turn.actor:
        yield Offer(EndScene, "End the scene", lambda play, _: close(play))
    if scene and seat in turn.in_scene and table.seats[seat].alive:
        yield Offer(NarrateDeath, f"Tell of {table.name(seat)}'s death", _die, {"confirm_death": [True]})
    if seat == gamemaster:
        yield from _as_gamemaster(table, turn, gamemaster)


def _as_gamemaster(table: Table, turn: TurnRecord, gamemaster: int) -> Iterator[Offer]:
    scene = turn.scene
    if table.seats[turn.actor].alive and not turn.confronted:
        yield Offer(Confront, f"Confront {table.name(turn.actor)} with something", _confront)
    supporting = [other for other in table.order if other not in (turn.actor, gamemaster)]
    if scene and len(scene.npcs) < MOST_NPCS:
        hints = seat_hints(table, "seat", supporting)
        yield Offer(DelegateNpc, "Give a player an NPC", _delegate, {"seat": supporting}, hints=hints)


def _roleplay(play: Play, move: Roleplay) -> None:
    turn = play.table.innermost(TurnRecord)
    turn.mark_played()
    voice = move.npc or (play.name if play.seat in turn.in_scene else "The Gamemaster")
    if not move.npc and play.seat not in (*turn.in_scene, turn.gamemaster(play.table)):
        raise play.refuse("not_in_scene", "You are not in this scene. Speak as your NPC.", "scenes", "npc")
    play.announce("roleplayed", f"{voice}:", words=move.text, voice=voice)


def _die(play: Play, move: NarrateDeath) -> None:
    play.announce("death_narrated", f"The last of {play.name}.", words=move.narration)
    sheets.kill(play, play.seat, "their player so chose")


def _confront(play: Play, move: Confront) -> None:
    turn = play.table.innermost(TurnRecord)
    turn.confronted = True
    turn.mark_played()
    play.announce("confronted", f"The Gamemaster confronts {play.table.name(turn.actor)}.", words=move.action)


def _delegate(play: Play, move: DelegateNpc) -> None:
    scene = play.table.innermost(TurnRecord).scene
    assert scene
    scene.npcs[move.npc] = move.seat
    text = f"The player of {play.table.name(move.seat)} plays {move.npc} in this scene."
    play.announce("npc_delegated", text, npc=move.npc, player=move.seat)
