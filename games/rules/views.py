"""A table as one viewer may see it. Each part is built from what is public, never by hiding the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from games.rules.house_rules import CardMeaning
from games.rules.legality import legal_moves, phase, prompt, waiting_on
from games.rules.resolution.challenges import Challenges
from games.rules.resolution.contest import Contest
from games.rules.resolution.record import OPPOSITION, Joint, Outcome, Resolution, StakesType
from games.rules.resolution.showdown import Showdown
from games.rules.resolution.stretch import Stretch
from games.rules.resolution.trick import TrickRecord
from games.rules.session.drawing import Drawing
from games.rules.session.rounds import Round
from games.rules.state import Phase, StandingPass, Table
from games.rules.table import view as company
from games.rules.turns.exposition import Exposition
from games.rules.turns.record import TurnRecord
from play.rules.moves import LegalMove
from tarot.cards import Card, Suit


@dataclass(slots=True)
class SeatedCharacter:
    id: str
    name: str
    dead: bool


@dataclass(slots=True)
class SeatView:
    seat: int
    name: str
    """The player's."""
    stand_in: bool
    vacant: bool
    """Its player has left, and the table plays on without it."""
    unclaimed: bool
    """It came from an archive, and waits for its player to accept an invitation."""
    character: SeatedCharacter | None
    hand_count: int
    penalty_count: int
    reserve: Sequence[Card]
    bonus: Sequence[Card]
    pushing_through: Card | None
    script_immunity: bool
    misses_turn: bool
    standing_pass: StandingPass | None
    tricks: int
    """In the Resolution under way."""


@dataclass(slots=True)
class NpcView:
    name: str
    seat: int


@dataclass(slots=True)
class SceneView:
    number: int
    title: str
    flashback: bool
    cast: Sequence[int]
    """The seats whose characters are in it."""
    asked: Sequence[int]
    """The seats whose joining waits for an answer."""
    npcs: list[NpcView]
    purpose: str | None
    """The change to the Acting Player's sheet that was declared for it."""


@dataclass(slots=True)
class TurnView:
    acting: int
    gamemaster: int
    scene: SceneView | None


@dataclass(slots=True)
class ChallengeView:
    suit: Suit
    rank: int
    obstacle: str
    met: bool


@dataclass(slots=True)
class ResolutionView:
    kind: Literal["quick", "full"] | None
    """None until the Gamemaster has called it."""
    action: str
    stakes: str
    stakes_type: StakesType
    joint: Joint
    actors: Sequence[int]
    opponent: int | None
    skill: str | None
    difficulty: int
    required_suits: Sequence[Suit]
    tricks_played: int
    opposition_tricks: int
    """Those that Opposition Cards took."""
    challenges: list[ChallengeView]
    contest_rank: int | None
    """In a quick conflict, where the Challenge Card stands."""
    outcome: Outcome | None
    narrator: int | None


@dataclass(slots=True)
class PlayedCard:
    seat: int
    card: Card
    reversed: bool
    value: int | None
    for_opposition: bool


@dataclass(slots=True)
class TrickView:
    kind: Literal["trick", "headline", "background", "risk", "exposition", "showdown"]
    plays: list[PlayedCard]


@dataclass(slots=True)
class MarkView:
    object: str
    seat: int
    card: Card


@dataclass(slots=True)
class You:
    seat: int | None
    """None for a spectator."""
    hand: Sequence[Card]
    just_drawn: Card | None
    """The card in the hand that can still be refused or exchanged."""


@dataclass(slots=True)
class TableView:
    """All but `you` and `legal_moves` is the same for every viewer."""

    version: int
    ruleset: str
    phase: Phase
    prompt: str
    """What the table is waiting for, in a sentence."""
    waiting_on: Sequence[int]
    session: int
    host: int
    seats: list[SeatView]
    order: Sequence[int]
    """This session's seats, clockwise from the First Player."""
    next_seating: Sequence[int] | None
    kitty: Sequence[Card]
    shoe_count: int
    discards: Sequence[Card]
    face_up: Sequence[Card]
    """Cards that have been turned, and wait for a choice."""
    marks: list[MarkView]
    meanings: Sequence[CardMeaning]
    """The group's own senses for cards, in place of those at `/cards`."""
    turn: TurnView | None
    resolution: ResolutionView | None
    trick: TrickView | None
    safety: company.SafetyView
    take_back: company.TakeBackView | None
    """A request to take the last move back."""
    deadline: company.DeadlineView | None
    you: You
    legal_moves: list[LegalMove]


def view(table: Table, seat: int | None, version: int) -> TableView:
    public = _public(table, version)
    return public if seat is None else replace(public, **private(table, seat))


def private(table: Table, seat: int) -> dict[str, Any]:
    """What a seat's view has in place of a spectator's."""
    return {"you": _you(table, seat), "legal_moves": legal_moves(table, seat)}


def _public(table: Table, version: int) -> TableView:
    action = table.find(Resolution)
    return TableView(
        version=version,
        ruleset=table.ruleset,
        phase=phase(table),
        prompt=prompt(table),
        waiting_on=waiting_on(table),
        session=table.session,
        host=table.host,
        seats=[_seat(table, number, action) for number in range(len(table.seats))],
        order=table.order,
        next_seating=table.next_seating,
        kitty=table.kitty,
        shoe_count=len(table.tarot.shoe),
        discards=table.tarot.discards + table.shadow.discards,
        face_up=_face_up(table),
        marks=[MarkView(mark.object, mark.seat, mark.card) for mark in table.marks],
        meanings=table.house_rules.meanings,
        turn=_turn(table, action),
        resolution=_resolution(table, action) if action else None,
        trick=_trick(table),
        safety=company.safety(table.safety),
        take_back=company.take_back(table),
        deadline=company.deadline(table),
        you=You(None, [], None),
        legal_moves=[],
    )


def _seat(table: Table, number: int, action: Resolution | None) -> SeatView:
    seat = table.seats[number]
    return SeatView(
        seat=number,
        name=seat.name,
        stand_in=seat.stand_in,
        vacant=seat.vacant,
        unclaimed=seat.unclaimed,
        character=SeatedCharacter(seat.character_id, seat.character_name, seat.dead)
        if seat.character_id
        else None,
        hand_count=len(seat.hand),
        penalty_count=len(seat.penalties),
        reserve=seat.reserve,
        bonus=seat.bonus,
        pushing_through=seat.pushing,
        script_immunity=seat.script_immunity,
        misses_turn=seat.misses_turn,
        standing_pass=seat.standing_pass,
        tricks=action.takers.count(number) if action else 0,
    )


def _you(table: Table, seat: int) -> You:
    hand, drawing = table.seats[seat].hand, table.find(Drawing)
    is_fresh = drawing and any(draw.fresh and draw.seat == seat for draw in drawing.draws)
    return You(seat, hand, hand[-1] if is_fresh else None)


def _turn(table: Table, action: Resolution | None) -> TurnView | None:
    turn = table.find(TurnRecord)
    if turn is None:
        return None
    shown = None
    if scene := turn.scene:
        shown = SceneView(
            number=table.scenes,
            title=scene.title,
            flashback=scene.flashback,
            cast=turn.in_scene,
            asked=[guest.seat for guest in scene.guests],
            npcs=[NpcView(name, seat) for name, seat in scene.npcs.items()],
            purpose=scene.declared.summary if scene.declared else None,
        )
    return TurnView(turn.actor, action.gamemaster if action else turn.gamemaster(table), shown)


def _resolution(table: Table, action: Resolution) -> ResolutionView:
    challenges, contest = table.find(Challenges) or Challenges(), table.find(Contest)
    return ResolutionView(
        kind=action.kind,
        action=action.action,
        stakes=action.stakes,
        stakes_type=action.stakes_type,
        joint=action.joint,
        actors=action.actors,
        opponent=action.opponent,
        skill=action.skill,
        difficulty=action.difficulty,
        required_suits=action.required,
        tricks_played=action.tricks_played,
        opposition_tricks=action.takers.count(OPPOSITION),
        challenges=[
            ChallengeView(card.suit, card.rank, card.obstacle, place < challenges.met)
            for place, card in enumerate(challenges.named)
        ],
        contest_rank=contest.rank if contest and contest.primary else None,
        outcome=action.outcome,
        narrator=action.narrator,
    )


def _trick(table: Table) -> TrickView | None:
    for frame in reversed(table.stack):
        if isinstance(frame, Round | TrickRecord | Exposition | Showdown):
            plays = [
                PlayedCard(p.seat, p.card, p.reversed and p.card.is_trump, p.value, p.for_opposition)
                for p in frame.plays
            ]
            if isinstance(frame, Round):
                return TrickView(frame.purpose, plays)
            if isinstance(frame, TrickRecord):
                return TrickView("trick", plays)
            return TrickView("showdown" if isinstance(frame, Showdown) else "exposition", plays)
    return None


def _face_up(table: Table) -> list[Card]:
    cards: list[Card] = []
    for frame in table.stack:
        if isinstance(frame, Round | TrickRecord):
            cards += frame.turned
        elif isinstance(frame, Drawing | Stretch):
            cards += frame.cards()
    return cards
