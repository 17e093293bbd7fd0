"""A journal as its owner sees it."""

from dataclasses import dataclass, fields

from journals.rules import engine, years
from journals.rules.pack import Pack
from journals.rules.state import Deck, JournalSafety, Quest, Reflection
from journals.rules.steps import instruction
from journals.rules.story import KnightStory, story
from play.rules.moves import LegalMove
from tarot.cards import Card

_LASTING = {
    None: "",
    "grail": "Set this Ace aside. Each year's Cups go under it, and with ten the Grail is within reach.",
    "ward": "Set this Ace aside. The first time its King is drawn, he goes back into the deck.",
    "king": "Set this King aside. The fourth King ends the quest.",
}


@dataclass(slots=True)
class OpenEntry:
    """An entry that is being written now."""

    id: str
    field: str
    """The field of the move that takes it."""
    revision: int
    text: str
    """What it held before it was taken back."""


@dataclass(slots=True)
class OpenCard:
    """The card that is being played."""

    card: Card
    title: str
    prompt: str
    steps: list[str]
    """What it still asks, in order."""
    lasting: str
    """What an Ace or a King goes on doing, in words."""


@dataclass(slots=True, kw_only=True)
class JournalView(KnightStory):
    id: str
    version: int
    deck: Deck
    phase: years.Phase
    prompt: str
    """What to do next."""
    card: OpenCard | None
    returned_king: Card | None
    """A King that its Ace has just sent back into the deck."""
    writing: list[OpenEntry]
    cards_left: int
    kings: list[Card]
    wards: list[Card]
    """The Aces that will send their King back."""
    cups: list[Card] | None
    """Those under the Ace of Cups. Null until it is turned."""
    safety: JournalSafety
    reflections: list[Reflection]
    legal_moves: list[LegalMove]


def view(quest: Quest, pack: Pack, version: int) -> JournalView:
    told, due = story(quest, pack.book), years.due(quest)
    just_returned = [king.card for king in quest.returned if king.after_deed == len(quest.turned)]
    return JournalView(
        **{part.name: getattr(told, part.name) for part in fields(told)},
        id=quest.id,
        version=version,
        deck=quest.deck,
        phase=years.PHASES[due],
        prompt=engine.prompt(quest),
        card=_card(quest, pack, due),
        returned_king=just_returned[-1] if just_returned and due == "card" else None,
        writing=[_open(quest, key, field) for field, key in years.entries_due(quest).items()],
        cards_left=len(quest.undrawn()),
        kings=quest.kings(),
        wards=quest.wards(),
        cups=quest.cups(),
        safety=quest.safety,
        reflections=quest.reflections,
        legal_moves=engine.legal_moves(quest),
    )


def _card(quest: Quest, pack: Pack, due: years.Due) -> OpenCard | None:
    if due == "toss":
        return OpenCard(Card.CUPS_1, pack.endings.grail.title, pack.endings.grail.text, [], "")
    if due in ("step", "deed"):
        latest = quest.turned[-1]
        steps = [instruction(step) for step in quest.now.steps]
        return OpenCard(latest.card, latest.title, latest.text, steps, _LASTING[latest.lasting])
    return None


def _open(quest: Quest, key: str, field: str) -> OpenEntry:
    kept = quest.entries.get(key)
    return OpenEntry(key, field, kept.revision, kept.text) if kept else OpenEntry(key, field, 0, "")
