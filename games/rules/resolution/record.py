"""An action, from its declaration to its narration, as a list of steps still to take."""

from collections.abc import Callable
from typing import Literal

from characters.rules.attributes import SKILL_RANGES
from games.rules.play import Play
from games.rules.state import Frame, Phase, Table
from tarot.cards import Card, Suit

StakesType = Literal["challenge", "stretch", "exposition"]
Joint = Literal["solo", "cooperative", "cross_purposes", "conflicting"]
Outcome = Literal["success", "failure", "standoff", "cut_short"]

OPPOSITION = -1
"""In place of a seat, the taker of a trick that an Opposition Card won."""

Step = Callable[["Resolution", Play], None]
STEPS: dict[str, Step] = {}
CLOSING_STEPS = ("pay_for_pushing", "narration", "close")


def step(take: Step) -> Step:
    """A snapshot names the steps that are left, so renaming one needs a new format version."""
    STEPS[take.__name__] = take
    return take


class Resolution(Frame):
    rule = "resolution"
    action: str
    stakes: str
    actors: list[int]
    """The first is the Acting Player, or the aggressor."""
    gamemaster: int
    steps: list[str]
    joint: Joint = "solo"
    opponent: int | None = None
    opponent_draws: bool = False
    from_kitty: bool = False
    narrates_regardless: int | None = None
    """The player of a declared Motivation or Background scene."""
    fixed_difficulty: int | None = None
    """It is always a Full Resolution, of this Difficulty."""
    reward: str | None = None
    """A step to take after a success."""
    trumped: bool = False

    kind: Literal["quick", "full"] | None = None
    stakes_type: StakesType = "challenge"
    skill: str | None = None
    difficulty: int = 0
    required: list[Suit] = []
    background_tricks: int = 0
    motivation_points: dict[int, int] = {}
    took_long_term: bool = False
    last_to_play: int | None = None
    doomed: list[int] = []
    """Those who Push Through a Stretch that they agreed would kill."""

    takers: list[int] = []
    """Who holds each trick that was not passed."""
    tricks_played: int = 0
    leader: int | None = None
    opposition_leads: bool = False
    suits_played: dict[int, list[Suit]] = {}
    """By each actor."""
    flushed_by_right: list[int] = []
    flushed_with_trump: list[int] = []
    replaced: list[int] = []
    pools: list[list[int]] = []
    """Supporting Players who count their tricks together. The first of each narrates."""

    winner: int | None = None
    opposition_won: bool = False
    outcome: Outcome | None = None
    narrator: int | None = None

    @property
    def actor(self) -> int:
        return self.actors[0]

    @property
    def parties(self) -> list[int]:
        """Those whose characters are in it."""
        return self.actors if self.opponent is None else [*self.actors, self.opponent]

    def phase(self) -> Phase | None:
        if self.kind is None:
            return None
        return "quick_resolution" if self.kind == "quick" else "full_resolution"

    def proceed(self, play: Play) -> None:
        dead = [seat for seat in self.parties if play.table.seats[seat].dead]
        if dead and self.outcome is None:
            self.end(play, "cut_short", dead[0])
        STEPS[self.steps.pop(0)](self, play)

    def end(self, play: Play, outcome: Outcome, narrator: int) -> None:
        """Skips whatever is left but the closing steps."""
        play.unwind_to(self)
        self.outcome, self.narrator, self.steps = outcome, narrator, [*CLOSING_STEPS]

    def fail(self, play: Play) -> None:
        """The mover fails. At cross purposes they fail alone, and the others go on."""
        if self.joint == "cross_purposes":
            play.pop()
            self.actors.remove(play.seat)
            play.discard(*play.mover.bonus)
            play.mover.bonus = []
            self.joint = "cross_purposes" if len(self.actors) > 1 else "solo"
            self.find_neutral_gamemaster(play.table)
        else:
            self.end(play, "failure", self.gamemaster if self.opponent is None else self.opponent)

    def find_neutral_gamemaster(self, table: Table) -> None:
        """The Gamemaster is not a party, while there is anyone else."""
        neutral = (seat for seat in table.clockwise(self.gamemaster) if seat not in self.parties)
        self.gamemaster = next(neutral, self.gamemaster)

    @property
    def deciders(self) -> list[int]:
        """At cross purposes each actor decides, Stretches and buys alone. Otherwise the first does."""
        return self.actors if self.joint == "cross_purposes" else self.actors[:1]

    def rank(self, table: Table, seat: int, card: Card) -> int:
        """In a Resolution that rests on a skill, a character's cards count no higher than its range."""
        if self.skill is None or seat not in self.parties:
            return card.rank
        points = next(
            (skill.points for skill in table.seats[seat].sheet.skills if skill.name == self.skill), 0
        )
        return min(card.rank, SKILL_RANGES[points])

    def own_piles(self, table: Table, seat: int) -> tuple[list[Card], ...]:
        """What an acting character plays from. A bonus card goes first, since it would not be kept."""
        holder = table.seats[seat]
        return (holder.bonus, table.kitty, holder.reserve) if self.from_kitty else (holder.bonus, holder.hand)


def resolution(table: Table) -> Resolution:
    return table.innermost(Resolution)
