"""Finding the Winning Player, with a Showdown if there is a tie."""

from collections.abc import Iterable, Iterator, Sequence

from games.rules import piles, words
from games.rules.offers import Offer, card_offer
from games.rules.play import SERVER, Play
from games.rules.resolution import camps
from games.rules.resolution.record import Outcome, Resolution, resolution, step
from games.rules.session.rounds import PlayCard, Played, tell_of_play
from games.rules.state import Frame, Table
from tarot.cards import Card

_OUTCOMES: dict[str, Outcome] = {"acting": "success", "opposing": "failure", "supporting": "standoff"}


class Showdown(Frame):
    rule = "showdown"
    tied: list[int]
    """The narrator of each camp that is still in it."""
    camps: list[int]
    """Their places in the list of camps."""
    plays: list[Played] = []
    to_interpret: list[int] = []
    """Places in `plays`."""

    def waiting_on(self, table: Table) -> Sequence[int]:
        return [*dict.fromkeys(self.plays[place].seat for place in self.to_interpret)]

    def prompt(self, table: Table) -> str:
        return (
            f"Showdown: {words.names(table, self.waiting_on(table))} must interpret the card dealt to them."
        )

    def cards(self) -> Iterable[Card]:
        return [played.card for played in self.plays]

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        card = self.plays[self._place(seat)].card
        yield from card_offer(table, PlayCard, "Interpret your Showdown card", self._interpret, [card])

    def proceed(self, play: Play) -> None:
        """Trumps lose, and a tie is dealt again."""
        if self.plays:
            best = max(played.card.rank for played in self.plays)
            still_in = [place for place, played in enumerate(self.plays) if played.card.rank == best]
            self.tied, self.camps = [self.tied[n] for n in still_in], [self.camps[n] for n in still_in]
        if len(self.tied) == 1:
            play.pop()
            action = resolution(play.table)
            declare(play, action, camps.camps(play.table, action)[self.camps[0]], "the Showdown")
            return
        play.discard(*self.cards())
        self.plays = [Played(seat, card, value=card.rank) for seat in self.tied for card in [_deal(play)]]
        self.to_interpret = list(range(len(self.plays)))
        dealt = words.listed(f"{words.the(p.card)} to {play.table.name(p.seat)}" for p in self.plays)
        play.announce("showdown_dealt", f"The Showdown deals {dealt}.", seat=SERVER, cards=[*self.cards()])

    def _place(self, seat: int) -> int:
        return next(place for place in self.to_interpret if self.plays[place].seat == seat)

    def _interpret(self, play: Play, move: PlayCard) -> None:
        place = self._place(play.seat)
        self.to_interpret.remove(place)
        self.plays[place].reversed = move.reversed
        tell_of_play(play, move, "showdown", " in the Showdown")


def _deal(play: Play) -> Card:
    """At random: a choice among face-up cards would hand the win to whoever went first."""
    if play.table.rules.showdown_from_shoe:
        return piles.draw(play, play.table.tarot)
    return piles.take_from_kitty(play, play.rng.choice(play.table.kitty))


def declare(play: Play, action: Resolution, camp: camps.Camp, how: str) -> None:
    """Under Exposition Stakes the character succeeds, whoever wins."""
    action.winner = action.narrator = camp.narrator
    action.opposition_won = camp.side == "opposing"
    action.outcome = "success" if action.stakes_type == "exposition" else _OUTCOMES[camp.side]
    for_opposition = action.opposition_won and action.opponent is None
    name = "The opposition" if for_opposition else words.names(play.table, camp.members)
    verb = "wins" if for_opposition or len(camp.members) == 1 else "win"
    play.announce("resolution_won", f"{name} {verb} {how}.", seat=camp.narrator, side=camp.side)
    if action.joint == "cross_purposes":
        _judge_each(play, action)


def _judge_each(play: Play, action: Resolution) -> None:
    """At cross purposes, each wins their stakes by taking more tricks than the Gamemaster."""
    to_beat = camps.opposition(play.table, action).tricks(action)
    won = [s for s in action.actors if action.takers.count(s) > to_beat or action.stakes_type == "exposition"]
    for seat in action.actors:
        tally = f"{words.count(action.takers.count(seat), 'trick')} to the Gamemaster's {to_beat}"
        text = f"{play.table.name(seat)} {'wins' if seat in won else 'does not win'} their stakes: {tally}."
        play.announce("stakes_judged", text, seat=seat, won=seat in won)
    action.outcome = "success" if won == action.actors else "standoff" if won else "failure"


@step
def winner(action: Resolution, play: Play) -> None:
    """With more than half of the characters cooperating, a tie is a standoff, and has no Showdown."""
    table = play.table
    everyone, leading = camps.camps(table, action), camps.leading(table, action)
    tricks = words.count(leading[0].tricks(action), "trick")
    if len(leading) == 1:
        declare(play, action, leading[0], f"with {tricks}")
    elif action.joint == "cooperative" and camps.share(table, action) != "half_or_fewer":
        action.outcome = "success" if action.stakes_type == "exposition" else "standoff"
        action.narrator = action.actor
        play.announce("resolution_tied", f"Each side has {tricks}.", seat=SERVER)
    else:
        play.push(Showdown(tied=[camp.narrator for camp in leading], camps=[*map(everyone.index, leading)]))
