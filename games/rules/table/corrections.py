"""What the host may set right by hand: a sheet, and the house rules."""

from pydantic import BaseModel

from characters.rules.sheet import Sheet
from games.rules import sheets, words
from games.rules.house_rules import HouseRules
from games.rules.play import Play
from games.rules.resolution.record import Resolution

_DECIDES_THE_CARDS = ("character_class", "dead")
_LONGEST_SHOWN = 40


def _changed(old: BaseModel, new: BaseModel) -> list[str]:
    """Numbers and short texts are given before and after, so that the table can check them."""
    changes = []
    for name, was in old:
        now, label = getattr(new, name), name.replace("_", " ")
        if was == now:
            continue
        if isinstance(was, BaseModel) and isinstance(now, BaseModel):
            changes += _changed(was, now)
        elif isinstance(was, tuple) and isinstance(now, tuple):
            items = [item for item in was + now if (item in was) != (item in now)]
            names = dict.fromkeys(str(getattr(item, "name", getattr(item, "card", item))) for item in items)
            changes.append(f"{label} ({', '.join(list(names)[:5])})" if names else label)
        elif all(isinstance(one, int | str) and 0 < len(str(one)) <= _LONGEST_SHOWN for one in (was, now)):
            changes.append(f"{label} from {was} to {now}")
        else:
            changes.append(f"{label} to {now}" if isinstance(now, int) else label)
    return changes


def correct_sheet(play: Play, seat: int, sheet: Sheet, reason: str) -> None:
    table = play.table
    owner = table.seats[seat]
    old = owner.sheet
    if sheet.ruleset != old.ruleset:
        raise play.refuse("wrong_ruleset", f"This campaign plays {old.ruleset}.", "table", "sheet.ruleset")
    if table.find(Resolution):
        detail = "A sheet is corrected outside a Resolution. Finish this one, or call it off."
        raise play.refuse("in_resolution", detail, "table")
    for name in _DECIDES_THE_CARDS:
        if getattr(sheet, name) != getattr(old, name):
            if table.order:
                detail = "A character's class, and whether they live, are corrected between sessions."
                raise play.refuse("in_session", detail, "table", f"sheet.{name}")
            sheets.give_up_cards(play, seat)
            owner.needs_hand = not sheet.dead
    text = f"The host corrects {old.name}'s sheet: {words.listed(_changed(old, sheet))}."
    sheets.write(play, seat, sheet, "sheet_corrected", text, reason)
    play.events[-1].seat, play.events[-1].channel = play.seat, "play"


def set_house_rules(play: Play, rules: HouseRules) -> None:
    text = f"The host changes the house rules: {words.listed(_changed(play.table.house_rules, rules))}."
    play.table.house_rules_json = rules.model_dump_json(exclude_defaults=True).encode()
    play.announce("house_rules_set", text)
