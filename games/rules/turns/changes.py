"""The changes to a sheet that take a scene. Each is a move that knows its own effect."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from characters.rules.sheet import (
    BackgroundElement,
    Concession,
    Culture,
    Motivation,
    Power,
    Profession,
    Sheet,
    Skill,
)
from characters.rules.starting import BROAD_PRICE, StartingNumbers
from doors.problems import Refusal
from doors.shapes import Line, OptionalProse, Shape
from games.rules.offers import GameMove
from games.rules.play import Play
from games.rules.sheets import full_list, revised
from games.rules.state import Table

CONCESSIONS_FOR_A_POINT = 2
_AS_THE_BOOK = StartingNumbers()

Item = TypeVar("Item", Motivation, BackgroundElement, Concession, Culture, Profession, Skill, Power)


def named(items: Sequence[Item], name: str) -> Item | None:
    return next((item for item in items if item.name.casefold() == name.casefold()), None)


def replacing(items: Sequence[Item], old: Item | None, *new: Item) -> list[Item]:
    place = items.index(old) if old else len(items)
    changed = list(items)
    changed[place : place + 1] = new
    return changed


def pool_price(item: Motivation | BackgroundElement) -> int:
    return BROAD_PRICE if item.broad else 1


def numbers(table: Table) -> StartingNumbers:
    return table.house_rules.starting_numbers or _AS_THE_BOOK


def _refused(play: Play, code: str, detail: str) -> Refusal:
    return play.refuse(code, detail, "change")


def _paid(play: Play, pool: str, has: int, price: int) -> int:
    if has < price:
        detail = f"That takes {price} from the {pool}, which has {has}. Deactivate something first."
        raise _refused(play, "pool_too_small", detail)
    return has - price


def raised(play: Play, sheet: Sheet, wanted: Motivation) -> Sheet:
    """One point more in a Motivation, which may be new."""
    old = named(sheet.motivations, wanted.name)
    new = old.model_copy(update={"value": old.value + 1}) if old else wanted
    if new.value > sheet.motivation_cap:
        raise _refused(play, "motivation_cap", f"{new.name} is at the Motivation Cap. Raise another.")
    if new.name.casefold() == sheet.bought_off.casefold():
        raise _refused(
            play, "just_bought_off", f"{new.name} was bought off. Establish another Motivation first."
        )
    if new.broad and not old and not numbers(play.table).broad_motivations:
        raise _refused(play, "broad_not_allowed", "This group does not allow broad Motivations. Narrow it.")
    pool = _paid(play, "Motivation Pool", sheet.motivation_pool, pool_price(new))
    motivations = replacing(sheet.motivations, old, new)
    return revised(play, sheet, motivations=motivations, motivation_pool=pool, bought_off="")


def lowered(play: Play, sheet: Sheet, name: str) -> Sheet:
    old = named(sheet.motivations, name)
    if not old or not old.value:
        raise _refused(play, "no_such_motivation", f"{name} is not an active Motivation. Choose one that is.")
    motivations = replacing(sheet.motivations, old, old.model_copy(update={"value": old.value - 1}))
    return revised(
        play, sheet, motivations=motivations, motivation_pool=sheet.motivation_pool + pool_price(old)
    )


class SceneChange(GameMove):
    """Made before anything has happened in a scene, it is declared: it takes effect as the scene ends, and
    its player narrates. Made later, the other players must agree that the scene showed it."""

    rule = "change"

    def summary(self) -> str:
        """It follows the character's name."""
        raise NotImplementedError

    def applied(self, play: Play, sheet: Sheet) -> Sheet:
        raise NotImplementedError


class RaiseMotivation(SceneChange):
    """Use this scene to put a point from the Motivation Pool into a Motivation, new or old."""

    type: Literal["raise_motivation"] = "raise_motivation"
    name: Line
    kind: Literal["family", "relationship", "other"] = "other"
    broad: bool = False

    def limit_met(self, table: Table, seat: int) -> str | None:
        return full_list(table, seat, "motivations")

    def summary(self) -> str:
        return f"gains a point of the Motivation “{self.name}”"

    def applied(self, play: Play, sheet: Sheet) -> Sheet:
        return raised(play, sheet, Motivation(name=self.name, kind=self.kind, broad=self.broad))


class LowerMotivation(SceneChange):
    """Use this scene to move a point from a Motivation back to the pool."""

    type: Literal["lower_motivation"] = "lower_motivation"
    name: Line

    def summary(self) -> str:
        return f"loses a point of the Motivation “{self.name}”"

    def applied(self, play: Play, sheet: Sheet) -> Sheet:
        return lowered(play, sheet, self.name)


class EstablishBackground(SceneChange):
    """Use this scene, and a point from the Background Pool, to Establish a friend, possession or office."""

    type: Literal["establish_background"] = "establish_background"
    name: Line
    """One from your sheet, or a new one."""
    kind: Literal["person", "possession", "follower", "shadow", "other"] = "other"
    notes: OptionalProse = ""
    broad: bool = False

    def limit_met(self, table: Table, seat: int) -> str | None:
        return full_list(table, seat, "background")

    def summary(self) -> str:
        return f"Establishes the Background Element “{self.name}”"

    def applied(self, play: Play, sheet: Sheet) -> Sheet:
        old = named(sheet.background, self.name)
        if old and old.established:
            raise _refused(play, "already_established", f"{old.name} is Established. Choose another.")
        new = old or BackgroundElement(name=self.name, kind=self.kind, notes=self.notes)
        new = new.model_copy(update={"established": True, "broad": self.broad or new.broad})
        if new.broad and not may_be_broad(sheet, numbers(play.table)):
            detail = (
                "A character has one broad Background Element at most, if the group allows any. Narrow it."
            )
            raise _refused(play, "broad_not_allowed", detail)
        pool = _paid(play, "Background Pool", sheet.background_pool, pool_price(new))
        return revised(play, sheet, background=replacing(sheet.background, old, new), background_pool=pool)


def may_be_broad(sheet: Sheet, allowed: StartingNumbers) -> bool:
    return allowed.broad_background and not any(item.broad and item.established for item in sheet.background)


class NewConcession(Shape):
    name: Line
    points: Annotated[int, Field(ge=1, le=CONCESSIONS_FOR_A_POINT)]


class TradeForBackground(SceneChange):
    """Use this scene to take two points of Long-Term Concessions, for a point in the Background Pool."""

    type: Literal["trade_for_background"] = "trade_for_background"
    concessions: Annotated[tuple[NewConcession, ...], Field(min_length=1, max_length=2)]

    def limit_met(self, table: Table, seat: int) -> str | None:
        return full_list(table, seat, "concessions")

    def summary(self) -> str:
        return "takes two points of Long-Term Concessions for a Background Pool point"

    def applied(self, play: Play, sheet: Sheet) -> Sheet:
        if sum(concession.points for concession in self.concessions) != CONCESSIONS_FOR_A_POINT:
            raise _refused(play, "wrong_total", "Take one Concession of 2 points, or two of 1.")
        taken = [*sheet.concessions, *(Concession(name=c.name, points=c.points) for c in self.concessions)]
        return revised(play, sheet, concessions=taken, background_pool=sheet.background_pool + 1)


class RemoveConcession(SceneChange):
    """Use this scene to be rid of a Long-Term Concession."""

    type: Literal["remove_concession"] = "remove_concession"
    name: Line

    def summary(self) -> str:
        return f"is rid of the Concession “{self.name}”"

    def applied(self, play: Play, sheet: Sheet) -> Sheet:
        old = named(sheet.concessions, self.name)
        if not old:
            raise _refused(
                play, "no_such_concession", f"{self.name} is not on the sheet. Choose one that is."
            )
        vows = [vow for vow in sheet.vows if (vow.name, vow.kept_as) != (old.name, "concessions")]
        return revised(play, sheet, concessions=replacing(sheet.concessions, old), vows=vows)


class LearnFromBackground(SceneChange):
    """Use this scene, and a Background Pool point, for a Familiar Rite or a Cultural Acquaintance."""

    type: Literal["learn_from_background"] = "learn_from_background"
    subject: Literal["rite", "culture"]
    name: Line

    def limit_met(self, table: Table, seat: int) -> str | None:
        return full_list(table, seat, "cultures", "familiar_rites")

    def summary(self) -> str:
        return f"comes to know the {self.subject} “{self.name}”"

    def applied(self, play: Play, sheet: Sheet) -> Sheet:
        pool = _paid(play, "Background Pool", sheet.background_pool, 1)
        if self.subject == "rite":
            return revised(play, with_rite(play, sheet, self.name), background_pool=pool)
        if named(sheet.cultures, self.name):
            raise _refused(play, "already_known", f"{sheet.name} knows that culture. Choose another.")
        culture = Culture(name=self.name, level="acquaintance", from_background=True)
        return revised(play, sheet, cultures=[*sheet.cultures, culture], background_pool=pool)


def with_rite(play: Play, sheet: Sheet, rite: str) -> Sheet:
    if rite.casefold() in map(str.casefold, (sheet.practiced_rite, *sheet.familiar_rites)):
        raise _refused(play, "already_known", f"{sheet.name} knows that Rite. Choose another.")
    return revised(play, sheet, familiar_rites=[*sheet.familiar_rites, rite])


class ChangeRite(SceneChange):
    """Use a Present Scene to take up one of your Familiar Rites. The old one stays Familiar."""

    type: Literal["change_rite"] = "change_rite"
    rite: Line

    def summary(self) -> str:
        return f"takes up the Rite “{self.rite}”"

    def applied(self, play: Play, sheet: Sheet) -> Sheet:
        familiar = [
            rite for rite in (*sheet.familiar_rites, sheet.practiced_rite) if rite not in ("", self.rite)
        ]
        return revised(play, sheet, practiced_rite=self.rite, familiar_rites=familiar)
