"""One trick of a Full Resolution: who plays next, and who takes it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from games.rules import piles, words
from games.rules.play import SERVER, Play
from games.rules.resolution import camps
from games.rules.resolution.ranking import trick_value, winning_play
from games.rules.resolution.record import OPPOSITION, Resolution, resolution
from games.rules.session.rounds import Played
from games.rules.state import Frame, Table
from tarot.cards import Card


class Go(Struct, array_like=True):
    seat: int
    opposition_cards: int = 0
    """If any, this go is for an Opposition Card, chosen from so many."""


def goes(table: Table, action: Resolution) -> list[Go]:
    """An Opposition Card comes after its player's own, unless it leads."""
    order: list[Go] = []
    for seat in table.clockwise(action.actor if action.leader is None else action.leader):
        own, drawn = [Go(seat)], camps.opposition_draw(table, action, seat)
        extra = [Go(seat, drawn)] if drawn else []
        leads = action.opposition_leads and not order and camps.share(table, action) == "all"
        order += extra + own if leads else own + extra
    return order


class TrickRecord(Frame):
    rule = "tricks"
    to_play: list[Go]
    plays: list[Played] = []
    turned: list[Card] = []
    """Face up from the shoe, for the player whose go it is to choose from."""

    @property
    def lead(self) -> Card | None:
        return self.plays[0].card if self.plays else None

    def cards(self) -> Iterable[Card]:
        return [played.card for played in self.plays] + self.turned

    def value(self, table: Table, action: Resolution, card: Card) -> int:
        """What it would count, played now."""
        go = self.to_play[0]
        rank = card.rank if go.opposition_cards else action.rank(table, go.seat, card)
        return trick_value(table, action, rank, card, self.lead or card)

    def waiting_on(self, table: Table) -> Sequence[int]:
        if not self.to_play:
            return ()
        go, action = self.to_play[0], resolution(table)
        if go.opposition_cards:
            return (go.seat,) if self.turned else ()
        return (go.seat,) if go.seat not in action.parties or any(action.own_piles(table, go.seat)) else ()

    def proceed(self, play: Play) -> None:
        if not self.to_play:
            self._settle(play)
        elif (go := self.to_play[0]).opposition_cards:
            self.turned = [piles.draw(play, play.table.tarot) for _ in range(go.opposition_cards)]
            text = f"For the opposition, {play.table.name(go.seat)} turns up {words.cards(self.turned)}."
            play.announce("opposition_drawn", text, seat=go.seat, cards=self.turned)
        else:
            del self.to_play[0]
            play.announce(
                "passed", f"{play.table.name(go.seat)} has no card to play, and passes.", seat=go.seat
            )
            piles.give_penalties(play, go.seat, 1)

    def prompt(self, table: Table) -> str:
        go, action = self.to_play[0], resolution(table)
        verb = "plays an Opposition Card to" if go.opposition_cards else "plays to" if self.plays else "leads"
        return f"{table.name(go.seat)} {verb} trick {action.tricks_played + 1} of {action.difficulty}."

    def _settle(self, play: Play) -> None:
        """After a Passed Trick the same player leads again."""
        action, won = resolution(play.table), winning_play(self.plays, resolution(play.table))
        action.tricks_played += 1
        if won:
            action.takers.append(OPPOSITION if won.for_opposition else won.seat)
            action.leader, action.opposition_leads = won.seat, won.for_opposition
            taker = "The opposition" if won.for_opposition else play.table.name(won.seat)
            card = f"{words.the(won.card)}, counting {won.value}"
            text = f"{taker} takes trick {action.tricks_played} with {card}."
            play.announce("trick_won", text, seat=won.seat, cards=[won.card], trick=action.tricks_played)
        else:
            action.leader = self.plays[0].seat if self.plays else action.leader
            text = f"Trick {action.tricks_played} is passed: no one card is highest."
            play.announce("trick_passed", text, seat=SERVER, trick=action.tricks_played)
        play.pop()
