"""Questions that the group settles, such as whether a Gamemaster's call stands."""

from collections.abc import Iterator, Sequence
from typing import Literal

from doors.shapes import Prose
from games.rules.offers import GameMove, Offer, during
from games.rules.play import SERVER, Play
from games.rules.state import Frame, Table
from games.rules.turns.record import TurnRecord


class Vote(GameMove):
    """Answer the question that is before the group."""

    type: Literal["vote"] = "vote"
    rule = "table"
    agree: bool


class CloseVote(GameMove):
    """Drop the question that you put to the group. Nothing changes."""

    type: Literal["close_vote"] = "close_vote"
    rule = "table"


class Appeal(GameMove):
    """Take a Gamemaster's call to the group. If most overrule it before a card rests on it, it is redone."""

    type: Literal["appeal"] = "appeal"
    rule = "turns"
    group = "table"
    objection: Prose


class Poll(Frame):
    """It is over as soon as the result is certain. More than half of the voters must agree."""

    rule = "table"
    asker: int
    question: str
    voters: list[int]
    ayes: list[int] = []
    noes: list[int] = []

    @property
    def is_carried(self) -> bool:
        return 2 * len(self.ayes) > len(self.voters)

    def waiting_on(self, table: Table) -> Sequence[int]:
        if self.is_carried or 2 * len(self.noes) >= len(self.voters):
            return ()
        return [seat for seat in self.voters if seat not in self.ayes + self.noes]

    def proceed(self, play: Play) -> None:
        play.pop()
        result = "agrees" if self.is_carried else "does not agree"
        text = (
            f"The group {result}: {len(self.ayes)} for and {len(self.noes)} against, of {len(self.voters)}."
        )
        play.announce("vote_settled", text, seat=SERVER, carried=self.is_carried)
        if self.is_carried:
            self.carry(play)

    def carry(self, play: Play) -> None:
        raise NotImplementedError

    def prompt(self, table: Table) -> str:
        return self.question

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        yield Offer(Vote, self.question, self._vote, {"agree": [True, False]})

    def _vote(self, play: Play, move: Vote) -> None:
        (self.ayes if move.agree else self.noes).append(play.seat)
        play.announce("voted", f"{play.name} votes {'yes' if move.agree else 'no'}.", agree=move.agree)


def electorate(table: Table) -> list[int]:
    return [seat for seat in table.order if not table.seats[seat].vacant]


class Overruling(Poll):
    def carry(self, play: Play) -> None:
        play.table.top.reopen_call(play)


@during(Poll)
def dropping(table: Table, seat: int) -> Iterator[Offer]:
    if seat == table.innermost(Poll).asker:
        yield Offer(CloseVote, "Drop your question", _drop)


def _drop(play: Play, move: CloseVote) -> None:
    play.pop()
    play.announce("vote_dropped", f"{play.name} drops the question.")


def _appeal(play: Play, move: Appeal) -> None:
    text = f"{play.name} takes the Gamemaster's call to the group."
    play.announce("appealed", text, words=move.objection).channel = "talk"
    question = "Should the Gamemaster's call be overruled?"
    play.push(Overruling(asker=play.seat, question=question, voters=electorate(play.table), ayes=[play.seat]))


_APPEAL = Offer(Appeal, "Take the Gamemaster's call to the group", _appeal)


@during(Frame)
def appealing(table: Table, seat: int) -> Iterator[Offer]:
    turn = table.find(TurnRecord)
    if not turn or seat not in table.order or isinstance(table.top, Poll):
        return
    if seat != turn.gamemaster(table) or (turn.scene and seat in turn.scene.cast):
        yield _APPEAL
