"""What is known of the turn and the scene under way."""

from msgspec import Struct

from games.rules.state import Frame, Table


class Change(Struct, kw_only=True, omit_defaults=True):
    """A change to the Acting Player's sheet that a scene shows. `move` is the move that asked, as JSON."""

    move: bytes
    summary: str


class Guest(Struct):
    """A character whose joining the scene waits for someone's consent."""

    seat: int
    asked_by: int


class Scene(Struct, kw_only=True, omit_defaults=True):
    title: str
    flashback: bool = False
    cast: list[int] = []
    """The other players' characters who have joined."""
    guests: list[Guest] = []
    npcs: dict[str, int] = {}
    """Who plays each NPC that the Gamemaster has handed out."""
    gamemaster: int | None = None
    """Who has taken the role over for this scene."""
    is_played: bool = False
    """Something has happened in it, so a change can no longer be declared beforehand."""
    declared: Change | None = None
    has_changed_sheet: bool = False


class TurnRecord(Frame):
    actor: int
    scene: Scene | None = None
    has_acted: bool = False
    confronted: bool = False
    """The Gamemaster has started something, which the Acting Player has yet to answer."""

    @property
    def in_scene(self) -> list[int]:
        return [self.actor, *self.scene.cast] if self.scene else [self.actor]

    def gamemaster(self, table: Table) -> int:
        """The first player to the left who is not in the scene. With all in it, the first speaks for them."""
        if self.scene is None:
            return table.clockwise(self.actor)[1]
        if self.scene.gamemaster is not None and self.scene.gamemaster not in self.scene.cast:
            return self.scene.gamemaster
        others = table.clockwise(self.actor)[1:]
        return next((seat for seat in others if seat not in self.scene.cast), others[0])

    def mark_played(self) -> None:
        if self.scene:
            self.scene.is_played = True
