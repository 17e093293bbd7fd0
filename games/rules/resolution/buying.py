"""Buying tricks with Concessions, before any Showdown."""

from collections.abc import Iterator, Sequence
from typing import Literal

from games.rules.offers import Choices, GameMove, Hints, Offer, SeatNumber
from games.rules.play import Play
from games.rules.resolution import camps
from games.rules.resolution.payment import Payment, is_fatal
from games.rules.resolution.record import OPPOSITION, Resolution, resolution, step
from games.rules.state import Frame, Table

FROM_SUPPORTING_PLAYER, FROM_GAMEMASTER = 2, 4


class BuyTrick(GameMove):
    """After the tricks, buy one from a player who holds one: for 2 points, or 4 from the Gamemaster."""

    type: Literal["buy_trick"] = "buy_trick"
    rule = "showdown"
    seat: SeatNumber
    confirm_death: bool = False
    """Needed while Pushing Through, when the price would kill."""


class StopBuying(GameMove):
    """Buy no more tricks, and let the winner be found."""

    type: Literal["stop_buying"] = "stop_buying"
    rule = "showdown"


class Buying(Frame):
    rule = "showdown"
    seat: int
    bought_from: list[int] = []

    def waiting_on(self, table: Table) -> Sequence[int]:
        """One who has already won has nothing to buy."""
        buyer, leading = table.seats[self.seat], camps.leading(table, resolution(table))
        has_won = len(leading) == 1 and self.seat in leading[0].members
        barred = buyer.dead or (buyer.script_immunity and is_fatal(buyer, FROM_SUPPORTING_PLAYER))
        return () if has_won or barred or not self._sellers(table) else (self.seat,)

    def prompt(self, table: Table) -> str:
        return f"The tricks are played. {table.name(self.seat)} may buy some, with Concessions."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        sellers, action = self._sellers(table), resolution(table)
        deadly = is_fatal(table.seats[seat], FROM_SUPPORTING_PLAYER)

        def hints() -> Hints:
            return {
                "seat": {str(s): f"{table.name(s)}, for {_price(action, sellers[s])} points" for s in sellers}
            }

        yield Offer(StopBuying, "Let the tricks stand", _stop, yields=True)
        label = "Buy a trick, and die for it" if deadly else "Buy a trick"
        choices: Choices = {"seat": list(sellers), "confirm_death": [deadly]}
        why = "The price would kill you." if deadly else "You can buy one trick from each who holds one."
        yield Offer(BuyTrick, label, self._buy, choices, {"confirm_death": deadly}, hints, why)

    def _sellers(self, table: Table) -> dict[int, int]:
        """By seat, the taker whose trick it would sell: the Gamemaster sells the opposition's."""
        action = resolution(table)
        own = action.actors if action.joint == "cooperative" else [self.seat]
        takers = sorted(taker for taker in action.takers if taker not in own)
        sellers = {action.gamemaster if taker == OPPOSITION else taker: taker for taker in takers}
        return {seat: taker for seat, taker in sellers.items() if seat not in self.bought_from}

    def _buy(self, play: Play, move: BuyTrick) -> None:
        action, taker = resolution(play.table), self._sellers(play.table)[move.seat]
        action.takers[action.takers.index(taker)] = self.seat
        self.bought_from.append(move.seat)
        price, seller = (
            _price(action, taker),
            "the opposition" if taker == OPPOSITION else play.table.name(taker),
        )
        play.announce(
            "trick_bought", f"{play.name} buys a trick from {seller} for {price} points.", price=price
        )
        play.push(Payment(seat=self.seat, points=price, reason="for a trick"))


def _price(action: Resolution, taker: int) -> int:
    return (
        FROM_GAMEMASTER
        if taker in (OPPOSITION, action.gamemaster, action.opponent)
        else FROM_SUPPORTING_PLAYER
    )


def _stop(play: Play, move: StopBuying) -> None:
    play.pop()
    play.announce("buying_ended", f"{play.name} lets the tricks stand.")


@step
def buying(action: Resolution, play: Play) -> None:
    if play.table.rules.tricks_can_be_bought:
        play.push(*(Buying(seat=seat) for seat in action.deciders))
