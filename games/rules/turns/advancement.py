"""Changes to a sheet that take no scene: spending Character Points, and keeping its lists."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar

from characters.rules.attributes import SKILL_RANGES
from characters.rules.rulesets import rules_of
from characters.rules.sheet import MOST_ITEMS, BackgroundElement, Culture, Power, Profession, Sheet, Skill
from doors.shapes import Line, OptionalProse, Prose
from games.rules import sheets, words
from games.rules.offers import GameMove, Offer, during
from games.rules.play import Play
from games.rules.session.sessions import BetweenSessions
from games.rules.sheets import full_list
from games.rules.state import Table
from games.rules.turns.change import unused
from games.rules.turns.changes import named, pool_price, replacing, with_rite
from games.rules.turns.record import TurnRecord
from tarot.cards import Suit

Subject = Literal["profession", "culture", "rite", "skill", "power"]
Learned = TypeVar("Learned", Profession, Culture, Skill, Power)

_NEXT_PROFESSION = {None: "hobby", "hobby": "secondary", "secondary": "primary"}
_NEXT_CULTURE = {None: "acquaintance", "acquaintance": "secondary", "secondary": "home"}
_HOME_CULTURE_PRICE = 2


class RaiseAttribute(GameMove):
    """In your turn or between sessions, spend a Character Point on an attribute."""

    type: Literal["raise_attribute"] = "raise_attribute"
    rule = "change"
    suit: Suit


class RaiseMotivationCap(GameMove):
    """In your turn or between sessions, spend a Character Point on the Motivation Cap and Pool: one each."""

    type: Literal["raise_motivation_cap"] = "raise_motivation_cap"
    rule = "change"


class Learn(GameMove):
    """In your turn or between sessions, spend a Character Point to learn something, or raise it a level.

    Making a Secondary Culture a Home Culture takes two.
    """

    type: Literal["learn"] = "learn"
    rule = "change"
    subject: Subject
    name: Line


class NoteBackground(GameMove):
    """Write a possession, a person or other background on your sheet. It gives no bonus until Established."""

    type: Literal["note_background"] = "note_background"
    rule = "change"
    group = "table"
    name: Line
    kind: Literal["person", "possession", "follower", "shadow", "other"] = "possession"
    notes: OptionalProse = ""

    def limit_met(self, table: Table, seat: int) -> str | None:
        return full_list(table, seat, "background")


class DropBackground(GameMove):
    """Say how a Background Element passed out of your life.

    An Established one is deactivated, and its point goes back to the pool. Any other leaves the sheet.
    """

    type: Literal["drop_background"] = "drop_background"
    rule = "change"
    name: Line
    explanation: Prose


@during(TurnRecord, BetweenSessions)
def advancing(table: Table, seat: int) -> Iterator[Offer]:
    turn = table.find(TurnRecord)
    if not table.seats[seat].alive or not table.session or (turn and turn.actor != seat):
        return
    sheet = table.seats[seat].sheet
    if sheet.character_points > 0:
        yield Offer(
            RaiseAttribute, "Spend a Character Point on an attribute", _attribute, {"suit": list(Suit)}
        )
        yield Offer(RaiseMotivationCap, "Spend a Character Point on Motivations", _motivation_cap)
        learned: Sequence[Profession | Culture | Skill | Power]
        learned = (*sheet.professions, *sheet.cultures, *sheet.skills, *sheet.powers)
        example = {
            "name": unused(sheet.practiced_rite, *sheet.familiar_rites, *(item.name for item in learned))
        }
        yield Offer(
            Learn,
            "Spend a Character Point on learning",
            _learn,
            {"subject": _subjects(sheet, table)},
            example,
        )
    if len(sheet.background) < MOST_ITEMS:
        yield Offer(NoteBackground, "Note a possession or a person on your sheet", _note)
    if turn and sheet.background:
        choices = {"name": list(dict.fromkeys(item.name for item in sheet.background))}
        yield Offer(DropBackground, "Let a Background Element go", _drop, choices)


def _subjects(sheet: Sheet, table: Table) -> list[str]:
    """No Rite during a scene: one that is to be practiced must have been Familiar when the scene began."""
    optional = [subject for subject in ("skill", "power") if f"{subject}s" in rules_of(sheet).parts]
    return [*optional, "profession", "culture", *([] if table.scene else ["rite"])]


def _spend(play: Play, price: int, on: str, sheet: Sheet, **changes: object) -> None:
    if price > sheet.character_points:
        detail = (
            f"That takes {price} Character Points, and you have {sheet.character_points}. Save up for it."
        )
        raise play.refuse("too_few_points", detail, "change")
    sheet = sheets.revised(play, sheet, character_points=sheet.character_points - price, **changes)
    text = f"{sheet.name} spends {words.count(price, 'Character Point')} on {on}."
    sheets.write(play, play.seat, sheet, "sheet_changed", text)


def _attribute(play: Play, move: RaiseAttribute) -> None:
    sheet = play.mover.sheet
    rating = sheet.attributes.of(move.suit) + 1
    attributes = {**vars(sheet.attributes), move.suit.value: rating}
    _spend(play, 1, f"{move.suit.label}, now {rating}", sheet, attributes=attributes)


def _motivation_cap(play: Play, move: RaiseMotivationCap) -> None:
    sheet = play.mover.sheet
    cap, pool = sheet.motivation_cap + 1, sheet.motivation_pool + 1
    _spend(play, 1, f"Motivations: cap {cap}, pool {pool}", sheet, motivation_cap=cap, motivation_pool=pool)


def _known(items: Sequence[Learned], name: str) -> tuple[Learned | None, list[object]]:
    """The item of that name, and the others."""
    found = named(items, name)
    return found, [item for item in items if item is not found]


def _learn(play: Play, move: Learn) -> None:
    sheet, name, on = play.mover.sheet, move.name, f"the {move.subject} “{move.name}”"
    at_the_top = play.refuse(
        "at_the_top", f"{name} can go no higher. Choose something else.", "change", "name"
    )
    if move.subject == "rite":
        _spend(play, 1, on, with_rite(play, sheet, name))
    elif move.subject == "profession":
        profession, others = _known(sheet.professions, name)
        if not (level := _NEXT_PROFESSION.get(profession.level if profession else None)):
            raise at_the_top
        _spend(play, 1, f"{on}, now {level}", sheet, professions=[*others, {"name": name, "level": level}])
    elif move.subject == "culture":
        culture, others = _known(sheet.cultures, name)
        if not (level := _NEXT_CULTURE.get(culture.level if culture else None)):
            raise at_the_top
        cultures = [*others, {**(vars(culture) if culture else {"name": name}), "level": level}]
        _spend(
            play,
            _HOME_CULTURE_PRICE if level == "home" else 1,
            f"{on}, now {level}",
            sheet,
            cultures=cultures,
        )
    elif move.subject == "skill":
        skill, others = _known(sheet.skills, name)
        if (points := skill.points + 1 if skill else 1) == len(SKILL_RANGES):
            raise at_the_top
        _spend(play, 1, f"{on}, now {points}", sheet, skills=[*others, {"name": name, "points": points}])
    else:
        power, others = _known(sheet.powers, name)
        raised = {**vars(power), "points": power.points + 1} if power else {"name": name, "points": 1}
        _spend(play, 1, on, sheet, powers=[*others, raised])


def _note(play: Play, move: NoteBackground) -> None:
    sheet = play.mover.sheet
    old = named(sheet.background, move.name)
    new = old or BackgroundElement(name=move.name, kind=move.kind)
    background = replacing(sheet.background, old, new.model_copy(update={"notes": move.notes or new.notes}))
    text = f"{sheet.name}'s sheet notes “{new.name}”."
    sheets.write(play, play.seat, sheets.revised(play, sheet, background=background), "sheet_changed", text)


def _drop(play: Play, move: DropBackground) -> None:
    sheet = play.mover.sheet
    old = named(sheet.background, move.name)
    assert old
    if old.established:
        background = replacing(sheet.background, old, old.model_copy(update={"established": False}))
        pool = sheet.background_pool + pool_price(old)
        text = f"{sheet.name} deactivates “{old.name}”, and has {pool} in the Background Pool."
    else:
        background, pool = replacing(sheet.background, old), sheet.background_pool
        text = f"“{old.name}” leaves {sheet.name}'s sheet."
    sheet = sheets.revised(play, sheet, background=background, background_pool=pool)
    sheets.write(play, play.seat, sheet, "sheet_changed", text, move.explanation)
