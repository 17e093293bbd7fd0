"""Bonus and penalty cards: the player claims what applies, and the Gamemaster accepts or amends."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from characters.rules.sheet import MOST_ITEMS
from doors.shapes import Line, Prose
from games.rules import piles, sheets, words
from games.rules.offers import GameMove, Offer
from games.rules.play import Play
from games.rules.resolution.call import call_again
from games.rules.resolution.record import Resolution, resolution, step
from games.rules.state import Frame, Table
from games.rules.turns.changes import lowered

MOST_FOR_OPPOSITION = 6

Names = Annotated[tuple[Line, ...], Field(max_length=2 * MOST_ITEMS)]
ForOpposition = Annotated[int, Field(ge=0, le=MOST_FOR_OPPOSITION)]


class ClaimBonuses(GameMove):
    """Say what on your sheet bears directly on the action, if anything does."""

    type: Literal["claim_bonuses"] = "claim_bonuses"
    rule = "bonus-cards"
    aids: Names = ()
    """Motivations and Established Background that help: a bonus card each."""
    hindrances: Names = ()
    """Motivations and Long-Term Concessions that hinder: a penalty card each."""


class AcceptClaim(GameMove):
    """As the Gamemaster, agree with what the player says bears on the action."""

    type: Literal["accept_claim"] = "accept_claim"
    rule = "bonus-cards"
    opposition_bonus: ForOpposition = 0
    """Bonus cards for the opposition, in a rule set that has them."""


class AmendClaim(GameMove):
    """As the Gamemaster, say what bears on the action, in place of the player's claim."""

    type: Literal["amend_claim"] = "amend_claim"
    rule = "bonus-cards"
    aids: Names = ()
    """What you agree helps: a bonus card each."""
    hindrances: Names = ()
    """What you say hinders: a penalty card each."""
    opposition_bonus: ForOpposition = 0
    """Bonus cards for the opposition, in a rule set that has them."""


class BuyOffMotivation(GameMove):
    """When Motivations pull both ways, lower one that hinders by a point, and take no penalty for it."""

    type: Literal["buy_off_motivation"] = "buy_off_motivation"
    rule = "change"
    motivation: Line
    explanation: Prose
    """How this action shows that it matters less than it did."""


class KeepMotivations(GameMove):
    """When Motivations pull both ways, buy none off, and draw as the claim stands."""

    type: Literal["keep_motivations"] = "keep_motivations"
    rule = "bonus-cards"


class Claim(Frame):
    rule = "bonus-cards"
    seat: int
    stage: Literal["claim", "review", "buy_off", "draw"] = "claim"
    aids: list[str] = []
    hindrances: list[str] = []

    def waiting_on(self, table: Table) -> Sequence[int]:
        return {"review": (self._judge(table),), "draw": ()}.get(self.stage, (self.seat,))

    def prompt(self, table: Table) -> str:
        name = table.name(self.seat)
        if self.stage == "review":
            return f"The Gamemaster weighs {name}'s claim. {self._summary()}"
        if self.stage == "buy_off":
            return f"{name} is torn, and may buy off a Motivation."
        return f"{name} says which Motivations, Background and Concessions bear on the action."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        sheet = table.seats[self.seat].sheet
        active = [motivation.name for motivation in sheet.motivations if motivation.value]
        choices = {
            "aids": [*dict.fromkeys(active + [item.name for item in sheet.background if item.established])],
            "hindrances": [*dict.fromkeys(active + [concession.name for concession in sheet.concessions])],
        }
        if self.stage == "claim":
            yield Offer(ClaimBonuses, "Say what helps and hinders", self._claim, choices)
        elif self.stage == "review":
            most = MOST_FOR_OPPOSITION if self._opposition_draws(table) else 0
            opposition = {"opposition_bonus": list(range(most + 1))}
            yield Offer(AcceptClaim, "Accept the claim", self._rule, opposition)
            example = {"aids": self.aids, "hindrances": self.hindrances}
            yield Offer(AmendClaim, "Amend the claim", self._rule, {**choices, **opposition}, example)
        else:
            yield Offer(KeepMotivations, "Draw as the claim stands", self._keep)
            hindering = {"motivation": [name for name in self.hindrances if name in active]}
            yield Offer(BuyOffMotivation, "Buy off a Motivation that hinders", self._buy_off, hindering)

    def proceed(self, play: Play) -> None:
        """Bonus and penalty cards cancel one for one."""
        play.pop()
        table, holder = play.table, play.table.seats[self.seat]
        points = sum(
            motivation.value for motivation in holder.sheet.motivations if motivation.name in self.aids
        )
        resolution(table).motivation_points[self.seat] = points
        net = len(self.aids) - len(self.hindrances)
        drawn = piles.draw_spare(play, piles.deck_of(table, self.seat), max(net, 0))
        holder.bonus += drawn
        result = f"draws {words.cards(drawn)}, face up" if drawn else "draws no bonus card"
        working = f"{len(self.aids)} for and {len(self.hindrances)} against: " if net or self.aids else ""
        text = f"{working}{holder.character_name} {result}."
        play.announce(
            "bonus_drawn", text, seat=self.seat, cards=drawn, aids=self.aids, hindrances=self.hindrances
        )
        piles.give_penalties(play, self.seat, max(-net, 0))

    def reopen_call(self, play: Play) -> None:
        action = resolution(play.table)
        if self.stage == "buy_off":
            self.stage = "review"
        elif not action.motivation_points and not action.background_tricks:
            call_again(play)

    def _judge(self, table: Table) -> int:
        """Nobody rules on their own claim."""
        return next(seat for seat in table.clockwise(resolution(table).gamemaster) if seat != self.seat)

    def _opposition_draws(self, table: Table) -> bool:
        action = resolution(table)
        is_played_against = action.kind == "full" and action.gamemaster not in action.parties
        has_drawn = bool(table.seats[action.gamemaster].bonus)
        return table.rules.gamemaster_draws_bonus and is_played_against and not has_drawn

    def _summary(self) -> str:
        if not self.aids + self.hindrances:
            return "Nothing on the sheet helps or hinders."
        return f"Helping: {words.listed(self.aids)}. Hindering: {words.listed(self.hindrances)}."

    def _note(self, play: Play, move: ClaimBonuses | AmendClaim) -> None:
        self.aids, self.hindrances = [*dict.fromkeys(move.aids)], [*dict.fromkeys(move.hindrances)]
        if both := [name for name in self.aids if name in self.hindrances]:
            detail = f"{both[0]} cannot both help and hinder. Choose one."
            raise play.refuse("claimed_twice", detail, "bonus-cards", "hindrances")

    def _claim(self, play: Play, move: ClaimBonuses) -> None:
        self._note(play, move)
        self.stage = "review"
        play.announce("bonuses_claimed", f"{play.name} makes a claim. {self._summary()}")

    def _rule(self, play: Play, move: AcceptClaim | AmendClaim) -> None:
        if isinstance(move, AmendClaim):
            self._note(play, move)
            play.announce("claim_amended", f"The Gamemaster amends the claim. {self._summary()}")
        else:
            play.announce("claim_accepted", "The Gamemaster accepts the claim.")
        if drawn := piles.draw_spare(play, play.table.tarot, move.opposition_bonus):
            play.mover.bonus += drawn
            play.announce("bonus_drawn", f"The opposition draws {words.cards(drawn)}, face up.", cards=drawn)
        active = {m.name for m in play.table.seats[self.seat].sheet.motivations if m.value}
        self.stage = "buy_off" if active & {*self.aids} and active & {*self.hindrances} else "draw"

    def _keep(self, play: Play, move: KeepMotivations) -> None:
        self.stage = "draw"

    def _buy_off(self, play: Play, move: BuyOffMotivation) -> None:
        sheet = lowered(play, play.mover.sheet, move.motivation)
        sheet = sheets.revised(play, sheet, bought_off=move.motivation)
        text = f"{sheet.name} buys off a point of the Motivation “{move.motivation}”."
        sheets.write(play, play.seat, sheet, "sheet_changed", text, move.explanation)
        self.hindrances.remove(move.motivation)
        self.stage = "draw"


@step
def bonus_cards(action: Resolution, play: Play) -> None:
    play.push(*(Claim(seat=seat) for seat in action.parties))
