"""Everything that is in play at a table, and nothing of its history."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Generic, Literal

from msgspec import Struct, field
from typing_extensions import TypeVar

from characters.rules.sheet import Sheet
from games.rules.house_rules import HouseRules
from games.rules.rulesets import RULESETS, RuleSet, Section
from play.rules.safety import Safety
from tarot.cards import Card

if TYPE_CHECKING:
    from games.rules.offers import Offer
    from games.rules.play import Play

FEWEST_PLAYERS, MOST_PLAYERS = 3, 6
KITTY_SIZE = 9
LONGEST_DEADLINE = 30 * 24 * 60

Phase = Literal[
    "between_sessions", "initial_hands", "newsreel", "introductions", "turn", "exposition",
    "quick_resolution", "full_resolution", "seating",
]  # fmt: skip
StandingPass = Literal["resolution", "further_notice"]
Lapse = Literal["skip", "stand_in", "pause"]

# Sheets and house rules stay as JSON in the state, so that a move which does not change them never
# parses or writes them.
_parse_sheet = lru_cache(maxsize=512)(Sheet.model_validate_json)
_parse_house_rules = lru_cache(maxsize=128)(HouseRules.model_validate_json)


class Seat(Struct, kw_only=True, omit_defaults=True):
    name: str
    stand_in: bool = False
    vacant: bool = False
    """Its player has left. The table does not wait for it."""
    unclaimed: bool = False
    """It came from an archive, and the table waits for its player."""
    character_id: str = ""
    character_name: str = ""
    dead: bool = False
    sheet_json: bytes = b""
    script_immunity: bool = False
    hand: list[Card] = []
    reserve: list[Card] = []
    penalties: list[Card] = []
    bonus: list[Card] = []
    pushing: Card | None = None
    """The trump of a failed Stretch, face up while its player Pushes Through."""
    pushed_points: int = 0
    needs_hand: bool = False
    introduced: bool = False
    misses_turn: bool = False
    has_drawn: bool = False
    """The cards of this player's next turn were drawn in a Joint Scene."""
    standing_pass: StandingPass | None = None

    @property
    def sheet(self) -> Sheet:
        return _parse_sheet(self.sheet_json)

    @property
    def is_persons(self) -> bool:
        return not (self.stand_in or self.vacant or self.unclaimed)

    @property
    def alive(self) -> bool:
        return bool(self.character_id) and not self.dead

    @property
    def held(self) -> list[Card]:
        pushing = [self.pushing] if self.pushing else []
        return self.hand + self.reserve + self.penalties + self.bonus + pushing


class Frame(Struct, kw_only=True, tag=True, tag_field="frame", omit_defaults=True):
    """One procedure under way. Procedures nest, and only the innermost is played.

    A frame's class name and fields are the stored format: renaming either needs a new format version.
    """

    rule: ClassVar[Section]
    waits_for_server: ClassVar[bool] = False

    def phase(self) -> Phase | None:
        """None leaves the phase to the frame around this one."""
        return None

    def waiting_on(self, table: "Table") -> Sequence[int]:
        """It must not depend on a hidden card."""
        return ()

    def proceed(self, play: "Play") -> None:
        """What happens by itself whenever this frame waits for nobody."""
        play.pop()

    def prompt(self, table: "Table") -> str:
        raise NotImplementedError

    def offers(self, table: "Table", seat: int) -> Iterable["Offer"]:
        """The moves of a seat that is awaited. The first one moves the game on."""
        return ()

    def cards(self) -> Iterable[Card]:
        """The cards that lie with this frame, and in no pile."""
        return ()

    def reopen_call(self, play: "Play") -> None:
        """The group has overruled the Gamemaster. A call that no card has yet rested on is made again."""


class Deck(Struct, omit_defaults=True):
    copies: int = 0
    shoe: list[Card] = []
    """Its top card is the last."""
    discards: list[Card] = []


class Mark(Struct):
    object: str
    seat: int
    card: Card


class LastMove(Struct, omit_defaults=True):
    """A move that can still be taken back."""

    seat: int
    text: str
    patch: bytes
    version: int = 0
    asking: list[int] | None = None
    """Who has yet to agree. None until its player asks."""


class Pace(Struct, omit_defaults=True):
    """How long the table waits for a move, and what it then does."""

    minutes: int
    then: Lapse
    due: int = 0
    """In seconds since 1970, or 0 while no clock runs."""
    lapses: int = 0
    """Deadlines that have passed since a player last moved."""


Frames = TypeVar("Frames", bound=Frame, default=Frame)
Found = TypeVar("Found", bound=Frame)


class Table(Struct, Generic[Frames], kw_only=True):
    ruleset: str
    house_rules_json: bytes
    stack: list[Frames]
    host: int = 0
    seats: list[Seat] = []
    order: list[int] = []
    """The seats in this session, clockwise from the First Player."""
    next_seating: list[int] | None = None
    session: int = 0
    scenes: int = 0
    scene: int | None = None
    """The number of the scene that is open, counted through the campaign."""
    characters_have_met: bool = False
    tarot: Deck
    shadow: Deck
    kitty: list[Card] = []
    marks: list[Mark] = []
    safety: Safety = field(default_factory=Safety)
    last_move: LastMove | None = None
    pace: Pace | None = None
    imported: bool = False
    imported_session: bool = False
    """The session under way came from an archive, so its frames are not trusted."""

    @property
    def rules(self) -> RuleSet:
        return RULESETS[self.ruleset]

    @property
    def house_rules(self) -> HouseRules:
        return _parse_house_rules(self.house_rules_json)

    @property
    def top(self) -> Frames:
        return self.stack[-1]

    @property
    def players(self) -> list[int]:
        """The seats that have a player, and a character living or dead."""
        return [number for number, seat in enumerate(self.seats) if seat.character_id and not seat.vacant]

    def find(self, kind: type[Found]) -> Found | None:
        for frame in reversed(self.stack):
            if isinstance(frame, kind):
                return frame
        return None

    def innermost(self, kind: type[Found]) -> Found:
        frame = self.find(kind)
        assert frame is not None
        return frame

    def clockwise(self, first: int) -> list[int]:
        place = self.order.index(first)
        return self.order[place:] + self.order[:place]

    def name(self, seat: int) -> str:
        """The log names characters and never accounts, so a story outlives an account that is deleted."""
        return self.seats[seat].character_name or f"The player in seat {seat + 1}"
