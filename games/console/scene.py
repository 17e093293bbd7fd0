"""A table view, with names where it has seat numbers, ready for the page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.timesince import timeuntil

from games.rules.table.deadlines import CONSEQUENCES
from games.rules.views import PlayedCard, SeatView, TableView
from play.console.controls import words
from tarot.cards import Card

_PHASES = {
    "between_sessions": ("Between sessions", ""),
    "initial_hands": ("First hands", "Your hand is what your character can do. Nobody else sees it."),
    "newsreel": ("The Newsreel", "A warm-up: each of you adds a card and a line to news of the wider world."),
    "introductions": ("Introductions", "Show the others who your character is."),
    "turn": ("A turn", "One character has the spotlight, and a Gamemaster plays the world around them."),
    "exposition": ("Exposition", "The cards add to the story, and nothing is at risk."),
    "quick_resolution": ("Quick Resolution", "Match each challenge with a card, or pay for the shortfall."),
    "full_resolution": (
        "Full Resolution",
        "The action is played in tricks. Whoever takes most tells the end.",
    ),
    "seating": ("The seating draw", ""),
}

_JOINT = {"cooperative": "Together", "cross_purposes": "Each for their own ends", "conflicting": "Aggressor"}


@dataclass(slots=True)
class Shown:
    """A card that can be tapped."""

    card: Card
    meaning: str
    playable: bool
    is_new: bool = False


@dataclass(slots=True)
class Place:
    seat: SeatView
    name: str
    is_you: bool
    is_awaited: bool
    roles: list[str]
    bonus: list[Shown]
    reserve: list[Shown]


@dataclass
class Scene:
    view: TableView
    meanings: Mapping[Card, str]

    def name(self, seat: int) -> str:
        place = self.view.seats[seat]
        return place.character.name if place.character else place.name

    def names(self, seats: Iterable[int]) -> str:
        return ", ".join(map(self.name, seats))

    def shown(self, cards: Iterable[Card], pile: str = "") -> list[Shown]:
        return [Shown(card, self.meanings[card], (pile, card) in self._playable) for card in cards]

    @cached_property
    def _playable(self) -> set[tuple[str, Card]]:
        """A choice names a card and not its pile, and the shoe holds several of each card.

        So a move's cards are taken to come from the fewest piles that hold them all.
        """
        view = self.view
        if view.you.seat is None:
            return set()
        mine = view.seats[view.you.seat]
        piles = {"face_up": view.face_up, "hand": view.you.hand, "kitty": view.kitty}
        piles |= {"bonus": mine.bonus, "reserve": mine.reserve}
        found = set()
        for choices in (
            c for move in view.legal_moves if move.group == "play" for c in move.choices.values()
        ):
            left = set(choices)
            for name, pile in sorted(piles.items(), key=lambda one: -len(set(choices).intersection(one[1]))):
                if left.intersection(pile):
                    found |= {(name, card) for card in pile if card in choices}
                    left.difference_update(pile)
        return found

    @property
    def phase(self) -> tuple[str, str]:
        """Its name, and what it is for."""
        return _PHASES.get(self.view.phase, (words(self.view.phase), ""))

    @property
    def roles(self) -> list[tuple[str, str]]:
        return [(role, "you" if one.is_you else one.name) for one in self.places for role in one.roles]

    @property
    def taking_back(self) -> tuple[str, str] | None:
        """Who asks, and who has yet to answer."""
        asked = self.view.take_back
        return (self.name(asked.seat), self.names(asked.waiting_on)) if asked else None

    @property
    def joining(self) -> str:
        """What the viewer is asked about the scene."""
        turn = self.view.turn
        assert turn is not None
        if turn.acting == self.view.you.seat:
            return "Another character asks to join your scene."
        return f"{self.name(turn.acting)} invites you into the scene."

    @cached_property
    def deadline(self) -> tuple[str, str] | None:
        """The time that is left, and what happens then."""
        pace = self.view.deadline
        if not (pace and pace.due):
            return None
        is_near = pace.due - timezone.now() < timedelta(minutes=1)
        return "under a minute" if is_near else timeuntil(pace.due), CONSEQUENCES[pace.then]

    @property
    def is_my_move(self) -> bool:
        return self.view.you.seat in self.view.waiting_on

    @cached_property
    def mine(self) -> Place | None:
        return next((place for place in self.places if place.is_you), None)

    @property
    def players(self) -> int:
        return sum(bool(seat.character) and not seat.vacant for seat in self.view.seats)

    @cached_property
    def places(self) -> list[Place]:
        view = self.view
        order = dict.fromkeys([*(view.order or view.next_seating or ()), *range(len(view.seats))])
        return [self._place(view.seats[number]) for number in order]

    def _place(self, seat: SeatView) -> Place:
        turn, is_you = self.view.turn, seat.seat == self.view.you.seat
        roles = {"Acting Player": turn.acting, "Gamemaster": turn.gamemaster} if turn else {}
        return Place(
            seat=seat,
            name=self.name(seat.seat),
            is_you=is_you,
            is_awaited=seat.seat in self.view.waiting_on,
            roles=[role for role, holder in roles.items() if holder == seat.seat],
            bonus=self.shown(seat.bonus, "bonus" if is_you else ""),
            reserve=self.shown(seat.reserve, "reserve" if is_you else ""),
        )

    @property
    def hand(self) -> list[Shown]:
        you = self.view.you
        hand = self.shown(you.hand, "hand")
        if you.just_drawn:
            hand[-1].is_new = True
        return sorted(hand, key=lambda one: (one.card.is_trump, one.card.suit or "", one.card.rank))

    @property
    def kitty(self) -> list[Shown]:
        return self.shown(self.view.kitty, "kitty")

    @property
    def discards(self) -> str:
        return ", ".join(card.label for card in reversed(self.view.discards)) or "Nothing has been discarded."

    @property
    def face_up(self) -> list[Shown]:
        return self.shown(self.view.face_up, "face_up")

    @property
    def trick(self) -> list[tuple[PlayedCard, str]]:
        plays = self.view.trick.plays if self.view.trick else []
        return [(play, "Opposing" if play.for_opposition else self.name(play.seat)) for play in plays]

    @property
    def facts(self) -> list[tuple[str, object]]:
        """What is worth keeping in sight about the scene and the Resolution under way."""
        view, found = self.view, list[tuple[str, object]]()
        if scene := view.turn and view.turn.scene:
            found += [
                ("Flashback" if scene.flashback else "Scene", scene.title),
                ("In the scene", ", ".join([*map(self.name, scene.cast), *(npc.name for npc in scene.npcs)])),
                ("Its purpose", scene.purpose),
            ]
        if action := view.resolution:
            found += [
                ("Action", action.action),
                ("Stakes", action.stakes),
                ("Type of stakes", action.stakes_type != "challenge" and words(action.stakes_type)),
                (_JOINT.get(action.joint, ""), action.joint in _JOINT and self.names(action.actors)),
                ("Against", action.opponent is not None and self.name(action.opponent)),
                ("Skill", action.skill),
                ("Difficulty", action.difficulty),
                ("Suits required", ", ".join(suit.label for suit in action.required_suits)),
                ("Tricks played", action.tricks_played),
                ("Opposition's tricks", action.opposition_tricks),
                ("Card to beat", action.contest_rank),
                ("Outcome", action.outcome and words(action.outcome)),
            ]
        found += [
            (f"Marked by {self.name(mark.seat)}", f"{mark.object} ({mark.card.label})") for mark in view.marks
        ]
        found.append(("Next seating", self.names(view.next_seating or ())))
        return [(label, value) for label, value in found if value]
