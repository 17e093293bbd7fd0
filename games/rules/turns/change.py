"""Using a scene to change a sheet: declared beforehand, or agreed after the fact. One change to a scene."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from characters.rules.sheet import MOST_ITEMS
from characters.rules.starting import BROAD_PRICE
from doors.problems import Refusal
from games.rules import sheets
from games.rules.offers import BLANK, Offer, during
from games.rules.play import Play
from games.rules.state import Table
from games.rules.turns import changes
from games.rules.turns.changes import SceneChange
from games.rules.turns.record import Change, Scene, TurnRecord
from games.rules.turns.votes import Poll, electorate

_CHANGES = {move.model_fields["type"].default: move for move in SceneChange.__subclasses__()}


class AfterTheFact(Poll, kw_only=True):
    change: Change

    def carry(self, play: Play) -> None:
        scene = play.table.innermost(TurnRecord).scene
        assert scene
        scene.has_changed_sheet = True
        take_effect(play, self.asker, self.change)


def take_effect(play: Play, seat: int, change: Change) -> None:
    """What happened since it was asked for may have made it impossible. Then it lapses."""
    owner, fields = play.table.seats[seat], from_json(change.move)
    if not owner.alive:
        return
    try:
        sheet = _CHANGES[fields["type"]].model_validate(fields).applied(play, owner.sheet)
    except Refusal as refusal:
        play.announce(
            "change_lapsed", f"The change to {owner.character_name} lapses. {refusal.detail}", seat=seat
        )
    else:
        sheets.write(play, seat, sheet, "sheet_changed", f"{sheet.name} {change.summary}.")


def _ask(play: Play, move: SceneChange) -> None:
    move.applied(play, play.mover.sheet)
    change = Change(move=move.model_dump_json().encode(), summary=move.summary())
    scene = play.table.innermost(TurnRecord).scene
    assert scene
    if scene.is_played:
        question = f"Did the scene show that {play.name} {change.summary}?"
        play.announce("change_proposed", question)
        others = [seat for seat in electorate(play.table) if seat != play.seat]
        play.push(AfterTheFact(asker=play.seat, question=question, voters=others, change=change))
    else:
        scene.declared, scene.has_changed_sheet = change, True
        play.announce("change_declared", f"In this scene, {play.name} {change.summary}.").channel = "story"


@during(TurnRecord)
def changing(table: Table, seat: int) -> Iterator[Offer]:
    turn = table.innermost(TurnRecord)
    if seat == turn.actor and table.seats[seat].alive and turn.scene and not turn.scene.has_changed_sheet:
        yield from _offers(table, seat, turn.scene)


def unused(*names: str) -> str:
    """An example's name, where one that is on the sheet would be refused."""
    return next(name for n in range(1, len(names) + 2) if (name := BLANK * n) not in names)


def _offers(table: Table, seat: int, scene: Scene) -> Iterator[Offer]:
    sheet, allowed = table.seats[seat].sheet, changes.numbers(table)
    choices: dict[str, Any]
    if sheet.motivation_pool and sheet.motivation_cap and len(sheet.motivations) < MOST_ITEMS:
        broad = allowed.broad_motivations and sheet.motivation_pool >= BROAD_PRICE
        choices = {"kind": ["other", "relationship", "family"], "broad": [False, True] if broad else [False]}
        example = {"name": unused(sheet.bought_off, *(item.name for item in sheet.motivations))}
        yield Offer(changes.RaiseMotivation, "Gain or strengthen a Motivation", _ask, choices, example)
    if active := [motivation.name for motivation in sheet.motivations if motivation.value]:
        yield Offer(changes.LowerMotivation, "Weaken a Motivation", _ask, {"name": active})
    if sheet.background_pool and len(sheet.background) < MOST_ITEMS:
        broad = changes.may_be_broad(sheet, allowed) and sheet.background_pool >= BROAD_PRICE
        choices = {"broad": [False, True] if broad else [False]}
        example = {"name": unused(*(item.name for item in sheet.background))}
        yield Offer(changes.EstablishBackground, "Establish a Background Element", _ask, choices, example)
    if sheet.background_pool and max(len(sheet.cultures), len(sheet.familiar_rites)) < MOST_ITEMS:
        known = unused(sheet.practiced_rite, *sheet.familiar_rites, *(item.name for item in sheet.cultures))
        label = "Come to know a Rite or a culture"
        yield Offer(
            changes.LearnFromBackground, label, _ask, {"subject": ["rite", "culture"]}, {"name": known}
        )
    if len(sheet.concessions) < MOST_ITEMS:
        two_points = {"concessions": [{"name": BLANK, "points": changes.CONCESSIONS_FOR_A_POINT}]}
        yield Offer(
            changes.TradeForBackground, "Trade Concessions for a Background point", _ask, {}, two_points
        )
    if sheet.concessions:
        choices = {"name": list(dict.fromkeys(concession.name for concession in sheet.concessions))}
        yield Offer(changes.RemoveConcession, "Be rid of a Long-Term Concession", _ask, choices)
    if sheet.familiar_rites and not scene.flashback:
        yield Offer(changes.ChangeRite, "Change your Practiced Rite", _ask, {"rite": sheet.familiar_rites})
