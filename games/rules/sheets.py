"""Writing on a seated character's sheet."""

from pydantic import ValidationError

from characters.rules.sheet import MOST_ITEMS, Sheet
from games.rules.play import Play
from games.rules.state import Seat, Table


def put(seat: Seat, sheet: Sheet) -> None:
    seat.sheet_json = sheet.model_dump_json(exclude_defaults=True).encode()
    seat.character_name, seat.dead = sheet.name, sheet.dead


def revised(play: Play, sheet: Sheet, **changes: object) -> Sheet:
    try:
        return Sheet.model_validate({**vars(sheet), **changes})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        detail = f"The sheet has no room for that in its {error['loc'][0]}: {error['msg']}. Choose otherwise."
        raise play.refuse("sheet_full", detail, "characters") from None


def write(play: Play, seat: int, sheet: Sheet, type: str, text: str, words: str = "") -> None:
    """The event names the character and the scene, which makes it a line of the sheet's history."""
    owner = play.table.seats[seat]
    put(owner, sheet)
    play.announce(
        type,
        text,
        seat=seat,
        words=words,
        character=owner.character_id,
        session=play.table.session,
        scene=play.table.scene,
    )


def give_up_cards(play: Play, seat: int) -> None:
    owner = play.table.seats[seat]
    play.discard(*owner.held)
    owner.hand, owner.reserve, owner.penalties, owner.bonus = [], [], [], []
    owner.pushing, owner.pushed_points = None, 0


def kill(play: Play, seat: int, cause: str) -> None:
    sheet = revised(play, play.table.seats[seat].sheet, dead=True)
    give_up_cards(play, seat)
    write(play, seat, sheet, "character_died", f"{sheet.name} dies: {cause}.")


def full_list(table: Table, seat: int, *lists: str) -> str | None:
    """The refusal's words, if one of these lists on the seat's sheet has no room."""
    player = table.seats[seat]
    for name in lists if player.character_id else ():
        if len(getattr(player.sheet, name)) >= MOST_ITEMS:
            return f"Your sheet has {MOST_ITEMS} entries under `{name}`, which is the limit."
    return None
