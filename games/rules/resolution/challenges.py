"""Quick Resolution's Challenge Cards, set by the Gamemaster and met in order."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec import Struct
from pydantic import Field

from doors.shapes import OptionalLine, Prose, Shape
from games.rules import piles, words
from games.rules.offers import GameMove, Hints, Offer, distinct, during
from games.rules.play import Play
from games.rules.resolution import trumping
from games.rules.resolution.payment import giving_up, shared
from games.rules.resolution.record import Resolution, resolution, step
from games.rules.session.rounds import Pass
from games.rules.state import MOST_PLAYERS, Frame, Table
from tarot.cards import KING, Card, Suit, rank_name

CHALLENGES_EACH = 3
TRUMP_AID = 5

Rank = Annotated[int, Field(ge=1, le=KING)]
Count = Annotated[int, Field(ge=1, le=CHALLENGES_EACH * MOST_PLAYERS)]


class ChallengeCard(Shape):
    suit: Suit
    rank: Rank
    """1 to 14. One card of 5 is very easy, two of 8 moderate, and three of 12 nearly impossible."""
    obstacle: OptionalLine = ""


class AnnounceChallenges(GameMove):
    """As the Gamemaster, in a rule set that sets Challenge Cards one at a time, say how many there are."""

    type: Literal["announce_challenges"] = "announce_challenges"
    rule = "challenge-cards"
    count: Count


class SetChallenges(GameMove):
    """As the Gamemaster, name the cards that must be matched: up to three, and exactly three in a Stretch.

    Each further character in a cooperative action allows three more.
    """

    type: Literal["set_challenges"] = "set_challenges"
    rule = "challenge-cards"
    challenges: Annotated[
        tuple[ChallengeCard, ...], Field(min_length=1, max_length=CHALLENGES_EACH * MOST_PLAYERS)
    ]


class ReviseChallenge(GameMove):
    """As the Gamemaster, change the next challenge's rank, after a Long-Term Concession that bears on it."""

    type: Literal["revise_challenge"] = "revise_challenge"
    rule = "challenge-cards"
    rank: Rank


class MeetChallenge(GameMove):
    """Play a card against the Challenge Card. Another suit counts half, and any shortfall is owed."""

    type: Literal["meet_challenge"] = "meet_challenge"
    rule = "challenge-cards"
    card: Card | None = None
    """No card counts as 0."""
    interpretation: Prose
    aid: Card | None = None
    """A trump, as an appeal for divine aid: it adds 5."""
    reversed: bool = False
    """Read that trump upside down."""


class Challenge(Struct):
    suit: Suit
    rank: int
    obstacle: str

    @property
    def label(self) -> str:
        return f"{rank_name(self.rank)} of {self.suit.label}"


def challenge_value(rank: int, in_suit: bool, aided: bool) -> int:
    """An off-suit card is halved first, and then an aiding trump adds five."""
    return (rank if in_suit else rank // 2) + (TRUMP_AID if aided else 0)


class Challenges(Frame):
    rule = "challenge-cards"
    count: int = 0
    named: list[Challenge] = []
    met: int = 0
    passed: list[int] = []
    """The partners who leave this challenge to the others."""

    @property
    def current(self) -> Challenge | None:
        return self.named[self.met] if self.met < len(self.named) else None

    def waiting_on(self, table: Table) -> Sequence[int]:
        action = resolution(table)
        if 0 < self.count == self.met or any(table.seats[seat].dead for seat in action.actors):
            return ()
        if not self.current:
            return (action.gamemaster,)
        return [seat for seat in action.actors if seat not in self.passed] if self.passed else action.actors

    def proceed(self, play: Play) -> None:
        play.pop()
        if self.met == self.count:
            action = resolution(play.table)
            action.end(play, "success", action.actor)

    def prompt(self, table: Table) -> str:
        if not self.current:
            return "The Gamemaster sets the Challenge Cards."
        who = words.listed(map(table.name, self.waiting_on(table)), "or")
        return f"{who} meets challenge {self.met + 1} of {self.count}: the {self.current.label}."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        action, allowed = resolution(table), self._counts(table)
        if self.current:
            yield self._meeting(table, seat, self.current)
            if len(action.actors) > len(self.passed) + 1:
                yield Offer(Pass, "Leave this challenge to the others", self._pass, yields=True)
            yield from trumping.offers(table, action, seat)
            yield giving_up()
        elif table.rules.challenges_one_at_a_time and not self.count:
            yield Offer(
                AnnounceChallenges, "Say how many challenges", self._announce, {"count": list(allowed)}
            )
        else:
            example = {"challenges": [{"suit": Suit.CUPS, "rank": 7}] * (1 if self.count else allowed[0])}
            label = "Set the next Challenge Card" if self.count else "Set the Challenge Cards"
            yield Offer(SetChallenges, label, self._set, example=example)

    def reopen_call(self, play: Play) -> None:
        """Those that have not been met are set again."""
        del self.named[self.met :]
        self.passed = []
        self.count = self.count if self.met else 0

    def _counts(self, table: Table) -> range:
        action = resolution(table)
        fewest = CHALLENGES_EACH if action.stakes_type == "stretch" else 1
        return range(fewest, CHALLENGES_EACH * len(action.actors) + 1)

    def _announce(self, play: Play, move: AnnounceChallenges) -> None:
        self.count = move.count
        play.announce("challenges_announced", f"There will be {words.count(move.count, 'challenge')}.")

    def _set(self, play: Play, move: SetChallenges) -> None:
        allowed = range(1, 2) if self.count else self._counts(play.table)
        if len(move.challenges) not in allowed:
            wanted = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"
            detail = f"Set {wanted} Challenge Cards here, not {len(move.challenges)}."
            raise play.refuse("wrong_number_of_challenges", detail, "challenge-cards", "challenges")
        named = [Challenge(card.suit, card.rank, card.obstacle) for card in move.challenges]
        self.named += named
        self.count = self.count or len(named)
        each = (f"the {c.label} ({c.obstacle})" if c.obstacle else f"the {c.label}" for c in named)
        play.announce("challenges_set", f"To be met: {words.listed(each)}.").channel = "story"

    def _meeting(self, table: Table, seat: int, challenge: Challenge) -> Offer:
        action = resolution(table)
        held = distinct(piles.joined(action.own_piles(table, seat)))
        values = {
            card: challenge_value(action.rank(table, seat, card), card.suit is challenge.suit, aided=False)
            for card in held
            if card.suit
        }
        suited, trumps = sorted(values, key=values.__getitem__, reverse=True), [c for c in held if c.is_trump]

        def hints() -> Hints:
            senses = words.senses(table)
            return {
                "card": {
                    c: f"Counts {n}: {_verdict(challenge.rank - n)}. {senses[c]}" for c, n in values.items()
                },
                "aid": {card: f"Adds {TRUMP_AID}. {senses[card]}" for card in trumps},
            }

        choices: dict[str, Any] = {
            "card": suited,
            "aid": trumps,
            "reversed": [False, True] if trumps else [False],
        }
        example = {"card": suited[0]} if suited else {}
        return Offer(MeetChallenge, f"Meet the {challenge.label}", self._meet, choices, example, hints)

    def _meet(self, play: Play, move: MeetChallenge) -> None:
        table, action, challenge = play.table, resolution(play.table), self.named[self.met]
        cards = [card for card in (move.card, move.aid) if card]
        for card in cards:
            piles.spend(play, card, *action.own_piles(table, play.seat))
        rank = action.rank(table, play.seat, move.card) if move.card else 0
        in_suit = move.card is None or move.card.suit is challenge.suit
        value = challenge_value(rank, in_suit, move.aid is not None)
        short = max(challenge.rank - value, 0)
        steps = [f"held to {rank} by skill"] if move.card and rank != move.card.rank else []
        steps += [] if in_suit else [f"off suit, halved to {rank // 2}"]
        steps += (
            [f"{words.the(move.aid, move.reversed)} adds {TRUMP_AID}, making {value}"] if move.aid else []
        )
        working = f" ({'; '.join(steps)})" if steps else ""
        played = move.card.label if move.card else "No card"
        text = f"{played}{working} against {challenge.label}: {_verdict(short)}."
        event = play.announce("challenge_met", text, words=move.interpretation, cards=cards)
        event.facts = {"value": value, "rank": challenge.rank, "short": short, "reversed": move.reversed}
        self.met, self.passed = self.met + 1, []
        action.last_to_play = play.seat
        play.push(*shared(action.actors, play.seat, short, f"for the {challenge.label}", optional=True))

    def _pass(self, play: Play, move: Pass) -> None:
        self.passed.append(play.seat)
        play.announce("passed", f"{play.name} leaves this challenge to the others.")

    def revise(self, play: Play, move: ReviseChallenge) -> None:
        challenge = self.named[self.met]
        old, challenge.rank = challenge.label, move.rank
        resolution(play.table).took_long_term = False
        play.announce("challenge_revised", f"The Gamemaster changes the {old} to the {challenge.label}.")


def _verdict(short: int) -> str:
    return f"{words.count(short, 'point')} short" if short > 0 else "met"


@during(Challenges)
def revising(table: Table, seat: int) -> Iterator[Offer]:
    action, frame = resolution(table), table.innermost(Challenges)
    if seat == action.gamemaster and action.took_long_term and frame.current:
        ranks, example = {"rank": list(range(1, KING + 1))}, {"rank": frame.current.rank}
        yield Offer(ReviseChallenge, "Revise the next challenge", frame.revise, ranks, example)


@step
def challenges(action: Resolution, play: Play) -> None:
    action.took_long_term = False
    play.push(Challenges())
