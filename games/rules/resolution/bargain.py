"""Where tricks cannot be bought, a Supporting Player who has won may sell the narration."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from games.rules import words
from games.rules.offers import GameMove, Offer
from games.rules.play import Play
from games.rules.resolution import camps
from games.rules.resolution.payment import MOST_AT_ONCE, Payment, is_fatal
from games.rules.resolution.record import Resolution, resolution, step
from games.rules.state import Frame, Table


class OfferForNarration(GameMove):
    """Offer to take Concessions, if the Supporting Player who won will let you narrate."""

    type: Literal["offer_for_narration"] = "offer_for_narration"
    rule = "resolution"
    points: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)]


class LetWinnerNarrate(GameMove):
    """Make no offer for the narration."""

    type: Literal["let_winner_narrate"] = "let_winner_narrate"
    rule = "resolution"


class AnswerOffer(GameMove):
    """As the Supporting Player who won, give up the narration for the Concessions offered, or keep it."""

    type: Literal["answer_offer"] = "answer_offer"
    rule = "resolution"
    accept: bool


class Bargain(Frame):
    rule = "resolution"
    buyer: int
    seller: int
    offered: int = 0

    def waiting_on(self, table: Table) -> Sequence[int]:
        return (self.seller if self.offered else self.buyer,)

    def prompt(self, table: Table) -> str:
        if self.offered:
            points = words.count(self.offered, "point")
            return f"{table.name(self.seller)} is offered {points} of Concessions for the narration."
        return f"{table.name(self.buyer)} may offer Concessions for the narration."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        if self.offered:
            yield Offer(AnswerOffer, "Answer the offer", self._answer, {"accept": [False, True]})
            return
        yield Offer(LetWinnerNarrate, "Let the winner narrate", self._forgo, yields=True)
        if bearable := [n for n in range(1, MOST_AT_ONCE + 1) if not is_fatal(table.seats[seat], n)]:
            yield Offer(
                OfferForNarration, "Offer Concessions for the narration", self._offer, {"points": bearable}
            )

    def _forgo(self, play: Play, move: LetWinnerNarrate) -> None:
        play.pop()
        play.announce("no_offer", f"{play.name} makes no offer for the narration.")

    def _offer(self, play: Play, move: OfferForNarration) -> None:
        self.offered = move.points
        play.announce(
            "narration_offer", f"{play.name} offers {words.count(move.points, 'point')} for the narration."
        )

    def _answer(self, play: Play, move: AnswerOffer) -> None:
        play.pop()
        text = f"{play.name} {'accepts' if move.accept else 'declines'} the offer."
        play.announce("offer_answered", text, accepted=move.accept)
        if move.accept:
            action = resolution(play.table)
            action.narrator = self.buyer
            action.outcome = action.outcome if action.joint == "cross_purposes" else "success"
            play.push(Payment(seat=self.buyer, points=self.offered, reason="for the narration"))


@step
def narration_rights(action: Resolution, play: Play) -> None:
    for_sale = play.table.rules.narration_can_be_bought and action.narrates_regardless is None
    if for_sale and action.winner is not None and action.winner in camps.bystanders(play.table, action):
        play.push(Bargain(buyer=action.actor, seller=action.winner))
