"""The Gamemaster's call: whether an action takes a Resolution, of which kind, and for what stakes."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec.structs import replace
from pydantic import Field

from doors.shapes import Line, Prose
from games.rules import sheets, words
from games.rules.offers import GameMove, Offer
from games.rules.play import Play
from games.rules.resolution.record import CLOSING_STEPS, Resolution, StakesType, resolution, step
from games.rules.state import Frame, Table
from tarot.cards import Suit

HARDEST = 6
MOST_BACKGROUND_TRICKS = 3
UNTRAINED = "(a skill that is not on the sheet)"

QUICK = ("bonus_cards", "stretch", "challenges", *CLOSING_STEPS)
CONTEST = ("bonus_cards", "stretch", "contest", *CLOSING_STEPS)
_TRICKS = ("tricks", "buying", "pooling", "winner", "narration_rights", "reckoning", *CLOSING_STEPS)
FULL = ("last_chance", "background_tricks", "bonus_cards", "stretch", *_TRICKS)
FULL_AFTER_TRUMPING = ("background_tricks", *_TRICKS)


class ResolutionCall(GameMove):
    skill: Line | None = None
    """The skill that it rests on. The character's cards count no higher than that skill's range."""


class CallQuickResolution(ResolutionCall):
    """As the Gamemaster, settle a narrow action with up to three Challenge Cards."""

    type: Literal["call_quick_resolution"] = "call_quick_resolution"
    rule = "quick-resolution"
    stakes_type: Literal["challenge", "stretch"]
    """A stretch is beyond the character's normal powers."""


class CallFullResolution(ResolutionCall):
    """As the Gamemaster, settle a broad action with tricks in which everyone plays."""

    type: Literal["call_full_resolution"] = "call_full_resolution"
    rule = "full-resolution"
    stakes_type: StakesType
    """A stretch is beyond the character's normal powers. Under exposition stakes, they cannot fail."""
    difficulty: Annotated[int, Field(ge=1, le=HARDEST)]
    """The number of tricks, from 1 (very easy) to 6."""
    required_suits: Annotated[tuple[Suit, ...], Field(min_length=1, max_length=HARDEST)]
    """One for each card that the acting character must play. At most as many as the Difficulty."""
    background_tricks: Annotated[int, Field(ge=0, le=MOST_BACKGROUND_TRICKS)] = 0
    """Rounds from the kitty beforehand, for colour. Only under challenge stakes."""


class RuleOnAction(GameMove):
    """As the Gamemaster, say what happens, when the outcome is not in doubt."""

    type: Literal["rule_on_action"] = "rule_on_action"
    rule = "resolution"
    narration: Prose


class RuleImpossible(GameMove):
    """As the Gamemaster, warn that the action cannot succeed and would be the character's death."""

    type: Literal["rule_impossible"] = "rule_impossible"
    rule = "concessions"
    warning: Prose


class AttemptAnyway(GameMove):
    """Go ahead with an action that you were warned would kill your character. It does."""

    type: Literal["attempt_anyway"] = "attempt_anyway"
    rule = "concessions"
    confirm_death: Literal[True]


class Withdraw(GameMove):
    """Think better of an action that you were warned would kill your character."""

    type: Literal["withdraw"] = "withdraw"
    rule = "concessions"


class Call(Frame):
    rule = "resolution"

    def waiting_on(self, table: Table) -> Sequence[int]:
        return (resolution(table).gamemaster,)

    def prompt(self, table: Table) -> str:
        return f"The Gamemaster says how {table.name(resolution(table).actor)}'s attempt is settled."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        action = resolution(table)
        agreed = action.opponent is not None or action.trumped
        stakes = [action.stakes_type] if agreed else ["challenge", "stretch", "exposition"]
        difficulties = [action.fixed_difficulty] if action.fixed_difficulty else list(range(1, HARDEST + 1))
        choices: dict[str, Any] = {
            "stakes_type": stakes,
            "difficulty": difficulties,
            "required_suits": list(Suit),
            "background_tricks": list(range(MOST_BACKGROUND_TRICKS + 1)) if "challenge" in stakes else [0],
            "skill": _skills(table, action),
        }
        example = {"difficulty": max(difficulties[0], 2), "required_suits": [Suit.CUPS]}
        yield Offer(CallFullResolution, "Call a Full Resolution", _full, choices, example)
        if action.fixed_difficulty or action.trumped:
            return
        choices = {"stakes_type": stakes[:2], "skill": choices["skill"]}
        yield Offer(CallQuickResolution, "Call a Quick Resolution", _quick, choices, yields=True)
        if action.opponent is None:
            yield Offer(RuleOnAction, "Say what happens, with no Resolution", _rule)
        if action.joint == "solo" and not table.seats[action.actor].script_immunity:
            yield Offer(RuleImpossible, "Warn that it would be certain death", _warn)


class Warned(Frame):
    rule = "concessions"

    def waiting_on(self, table: Table) -> Sequence[int]:
        return (resolution(table).actor,)

    def prompt(self, table: Table) -> str:
        return f"{table.name(resolution(table).actor)} has been warned of certain death, and must decide."

    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        yield Offer(Withdraw, "Think better of it", _withdraw, yields=True)
        yield Offer(AttemptAnyway, "Do it anyway, and die", _attempt_anyway, {"confirm_death": [True]})

    def reopen_call(self, play: Play) -> None:
        call_again(play)


@step
def call(action: Resolution, play: Play) -> None:
    play.push(Call())


def call_again(play: Play) -> None:
    action = resolution(play.table)
    play.unwind_to(action)
    action.kind, action.steps, action.required, action.difficulty = None, ["call"], [], 0


def _skills(table: Table, action: Resolution) -> list[str]:
    if not table.rules.skills_cap_cards:
        return []
    known = (skill.name for seat in action.parties for skill in table.seats[seat].sheet.skills)
    return [*dict.fromkeys(known), UNTRAINED]


def _open(
    play: Play, move: CallQuickResolution | CallFullResolution, steps: Sequence[str], terms: str
) -> None:
    play.pop()
    action = resolution(play.table)
    action.kind = "quick" if isinstance(move, CallQuickResolution) else "full"
    action.stakes_type, action.skill = move.stakes_type, move.skill
    action.steps = [*steps] if action.joint == "solo" else ["joint_draws", *steps]
    skill = f", resting on {move.skill}" if move.skill else ""
    text = f"{action.kind.title()} Resolution, for {move.stakes_type} stakes{skill}{terms}."
    play.announce("resolution_called", text, kind=action.kind, stakes_type=move.stakes_type).channel = "story"


def _quick(play: Play, move: CallQuickResolution) -> None:
    action = resolution(play.table)
    steps = {"conflicting": CONTEST, "cross_purposes": ("one_at_a_time",)}.get(action.joint, QUICK)
    _open(play, move, steps, "")


@step
def one_at_a_time(action: Resolution, play: Play) -> None:
    """Actions at cross purposes take a Quick Resolution each. Nobody is the Gamemaster of their own."""
    play.pop()
    for seat in reversed(action.actors):
        gamemaster = next(other for other in play.table.clockwise(action.gamemaster) if other != seat)
        own = replace(action, actors=[seat], joint="solo", gamemaster=gamemaster, steps=[*QUICK])
        own.motivation_points = {}
        play.push(own)


def _full(play: Play, move: CallFullResolution) -> None:
    if len(move.required_suits) > move.difficulty:
        detail = f"Require at most {move.difficulty} cards, or raise the Difficulty."
        raise play.refuse("too_many_requirements", detail, "full-resolution", "required_suits")
    if move.background_tricks and move.stakes_type != "challenge":
        detail = "Background Tricks are only for challenge stakes. Call for none."
        raise play.refuse("no_background_tricks", detail, "full-resolution", "background_tricks")
    action = resolution(play.table)
    action.difficulty, action.required = move.difficulty, [*move.required_suits]
    action.background_tricks = move.background_tricks
    suits = words.listed(
        f"{move.required_suits.count(s)} {s.label}" for s in dict.fromkeys(move.required_suits)
    )
    terms = f": Difficulty {move.difficulty}, requiring {suits}"
    _open(play, move, FULL_AFTER_TRUMPING if action.trumped else FULL, terms)


def _rule(play: Play, move: RuleOnAction) -> None:
    play.pop()
    resolution(play.table).steps = ["close"]
    play.announce("action_ruled", "The Gamemaster says what happens.", words=move.narration)


def _warn(play: Play, move: RuleImpossible) -> None:
    play.pop()
    play.announce("action_impossible", "The Gamemaster warns that this is certain death.", words=move.warning)
    play.push(Warned())


def _withdraw(play: Play, move: Withdraw) -> None:
    play.pop()
    resolution(play.table).steps = ["close"]
    play.announce("action_withdrawn", f"{play.name} thinks better of it.").channel = "story"


def _attempt_anyway(play: Play, move: AttemptAnyway) -> None:
    sheets.kill(play, play.seat, "they attempted the impossible")
    resolution(play.table).fail(play)
