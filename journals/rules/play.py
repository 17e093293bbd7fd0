"""A move in the making, and the offer that allows it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

from doors.problems import FieldError, Refusal
from journals.rules.pack import Cause, Pack, Passage
from journals.rules.state import JournalEntry, Quest, QuestEnding, Trait, TraitChange
from play.rules.events import Channel, Event
from play.rules.moves import Choice, Group, Move
from tarot.cards import Card

BLANK = "…"
MOST_INK = 3_000_000
INK_TO_A_REVISION = 200
SHORT_ENTRY = 1_000

Section = Literal["knights", "traits", "years", "prompts", "lasting-cards", "endings", "journal", "safety"]


def refusal(code: str, detail: str, section: Section, at: str = "") -> Refusal:
    return Refusal(code, detail, rule=f"chalice/{section}", errors=[FieldError(at, detail)] if at else ())


@dataclass(slots=True)
class Play:
    quest: Quest
    pack: Pack
    rng: Random
    events: list[Event] = field(default_factory=list)
    revised: list[str] = field(default_factory=list)
    """The entries that have a new revision."""

    def tell(self, type: str, text: str, words: str = "", *cards: Card, channel: Channel = "play") -> None:
        self.events.append(
            Event(type=type, channel=channel, seat=0, text=text, secret=None, words=words, cards=cards)
        )

    def add(self, kind: Literal["passion", "binding", "name"], name: str) -> Trait:
        trait = Trait(kind=kind, name=name, history=[TraitChange(what="made", deed=len(self.quest.turned))])
        self.quest.now.traits.append(trait)
        self.tell("trait_made", f"A {kind.title()} is made.", name)
        return trait

    def change(self, trait: Trait, what: Literal["struck", "restored", "shared"]) -> None:
        trait.struck = what == "struck"
        trait.history.append(TraitChange(what=what, deed=len(self.quest.turned)))
        self.tell(f"trait_{what}", f"A {trait.kind.title()} is {what}.", trait.name)

    def end(self, cause: Cause, passage: Passage) -> None:
        self.quest.now.steps = []
        self.quest.now.ending = QuestEnding(cause=cause, title=passage.title, text=passage.text)
        self.tell("quest_ending", passage.text)

    def write(self, entry: str, text: str, title: str = "") -> None:
        """A full journal still takes a short first version, so that its quest can end."""
        quest = self.quest
        old = quest.entries.get(entry, JournalEntry(text="", revision=0))
        if (old.text, old.title) == (text, title):
            return
        quest.ink += len(text) + INK_TO_A_REVISION
        if quest.ink > MOST_INK and (old.revision or len(text) > SHORT_ENTRY):
            detail = (
                f"With its revisions, this journal is at its limit of {MOST_INK:,} characters. "
                f"It now takes only new entries of up to {SHORT_ENTRY:,}."
            )
            raise refusal("journal_full", detail, "journal")
        quest.entries[entry] = JournalEntry(text=text, title=title, revision=old.revision + 1)
        self.revised.append(entry)
        self.tell("entry_written", f"Revision {old.revision + 1} of {entry} is written.", channel="story")


@dataclass(slots=True)
class Offer:
    """Legality, defined once: a move is legal if it is on offer, with each field among the choices."""

    example: Move
    label: str
    make: Callable[[Play, Any], None]
    section: Section
    choices: Mapping[str, Sequence[Choice]] = field(default_factory=dict)
    """A field with no choices must be left out."""
    hints: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    group: Group = "play"
    undo: str = ""
    """What to call the choice, if it can be taken back."""
    read: Callable[[Any], Move] | None = None
    """Puts what was typed into the form that `choices` has."""

    def checked(self, move: Move) -> Move:
        move = self.read(move) if self.read else move
        for name, allowed in self.choices.items():
            given = getattr(move, name)
            if given not in allowed and (allowed or given is not None):
                instead = f"Choose from: {', '.join(map(str, allowed))}." if allowed else "Leave it out."
                wrong = "is needed" if given is None else f"cannot be {given}"
                raise refusal("not_a_choice", f"{name} {wrong} now. {instead}", self.section, name)
        return move
