"""The story so far: what the book prints, and all that a shared link shows."""

from collections import defaultdict
from dataclasses import dataclass

from journals.rules.pack import BookWords, Cause
from journals.rules.state import CARDS_IN_A_YEAR, Quest, Trait, TraitChange, trait_id, year_of
from journals.rules.steps import Mark, TraitKind
from tarot.cards import Card

NOTICE = (
    "Trionfi is an independent production by the Trionfi contributors and is not affiliated with "
    "Monkey’s Paw Games."
)


@dataclass(slots=True)
class EntryView:
    id: str
    title: str
    text: str
    revision: int


@dataclass(slots=True)
class OriginView:
    card: Card
    title: str
    text: str


@dataclass(slots=True)
class KnightTrait:
    id: str
    kind: TraitKind
    name: str
    struck: bool
    shared: bool
    mark: Mark | None
    """Striking a `ruinous` Binding strikes three more. A `foretold` Passion may bring a Binding."""
    made_by: int
    """The number of a Deed. 0 is the knight's creation."""
    struck_by: int | None
    history: list[TraitChange]
    account: str
    """The history, in words."""


@dataclass(slots=True)
class KnightName:
    id: str
    name: str
    struck: bool
    account: str


@dataclass(slots=True)
class DeedView:
    number: int
    card: Card
    title: str
    prompt: str
    entry: EntryView | None
    """Null until it is written."""
    struck: bool
    changes: list[str]
    """What it did, in words."""


@dataclass(slots=True)
class YearView:
    number: int
    deeds: list[DeedView]
    chanson: EntryView | None


@dataclass(slots=True)
class EndingView:
    cause: Cause
    title: str
    prompt: str
    grail: EntryView | None
    entry: EntryView | None
    sentence: EntryView | None


@dataclass(slots=True, kw_only=True)
class KnightStory:
    title: str
    knight: str | None
    names: list[KnightName]
    origins: list[OriginView]
    prologue: EntryView | None
    traits: list[KnightTrait]
    years: list[YearView]
    ending: EndingView | None
    notice: str = NOTICE


def fill(words: str, value: object) -> str:
    return words.replace("{}", str(value))


def story(quest: Quest, words: BookWords) -> KnightStory:
    sheet = [(trait_id(place), trait) for place, trait in enumerate(quest.now.traits)]
    return KnightStory(
        title=quest.title,
        knight=quest.knight,
        names=[KnightName(key, t.name, t.struck, _account(t, words)) for key, t in sheet if t.kind == "name"],
        origins=[OriginView(origin.card, origin.title, origin.text) for origin in quest.origins],
        prologue=entry(quest, "prologue"),
        traits=[_trait(key, t, t.kind, words) for key, t in sheet if t.kind != "name"],
        years=_years(quest, words),
        ending=_ending(quest),
    )


def entry(quest: Quest, key: str) -> EntryView | None:
    """None if it is not written yet, or was taken back. An entry that may be left out is empty."""
    now = quest.now
    kind, _, number = key.partition("-")
    stands = {
        "prologue": bool(quest.knight),
        "deed": int(number or 0) <= now.deeds,
        "chanson": int(number or 0) <= now.chansons,
        "grail": key in quest.entries,
    }.get(kind, now.closed)
    if not stands:
        return None
    found = quest.entries.get(key)
    return EntryView(key, found.title, found.text, found.revision) if found else EntryView(key, "", "", 0)


def _trait(key: str, trait: Trait, kind: TraitKind, words: BookWords) -> KnightTrait:
    strikes = [change.deed for change in trait.history if change.what == "struck"]
    return KnightTrait(
        id=key,
        kind=kind,
        name=trait.name,
        struck=trait.struck,
        shared=trait.mark == "shared" or any(change.what == "shared" for change in trait.history),
        mark=trait.mark,
        made_by=trait.history[0].deed,
        struck_by=strikes[-1] if trait.struck and strikes else None,
        history=list(trait.history),
        account=_account(trait, words),
    )


def _account(trait: Trait, words: BookWords) -> str:
    told = [
        f"{getattr(words, change.what)}: {fill(words.deed, change.deed)}"
        if change.deed
        else words.at_creation
        for change in trait.history
    ]
    return " · ".join([*told, words.shared] if trait.mark == "shared" else told)


def _changes(quest: Quest, words: BookWords) -> dict[int, list[str]]:
    changes = defaultdict(list)
    for note in quest.now.notes:
        told = {
            "course": f"{words.chosen}: {note.words}",
            "struck_deed": f"{words.struck}: {fill(words.deed, note.number)}",
            "recalled": fill(words.recalled, note.number),
        }
        changes[note.deed].append(told[note.what])
    for trait in quest.now.traits:
        kind = "" if trait.kind == "name" else f" ({getattr(words, trait.kind)})"
        for change in trait.history:
            changes[change.deed].append(f"{getattr(words, change.what)}: {trait.name}{kind}")
    for struck, by in quest.struck_deeds().items():
        changes[struck].append(f"{words.struck}: {fill(words.deed, struck)} ({fill(words.deed, by)})")
    for king in quest.returned:
        changes[king.after_deed].append(fill(words.returned, king.card.label))
    return changes


def _years(quest: Quest, words: BookWords) -> list[YearView]:
    changes, struck = _changes(quest, words), quest.struck_deeds()
    deeds = [
        DeedView(n, read.card, read.title, read.text, entry(quest, f"deed-{n}"), n in struck, changes[n])
        for n, read in enumerate(quest.turned, 1)
    ]
    return [
        YearView(n, deeds[(n - 1) * CARDS_IN_A_YEAR : n * CARDS_IN_A_YEAR], entry(quest, f"chanson-{n}"))
        for n in range(1, year_of(len(deeds)) + 1)
    ]


def _ending(quest: Quest) -> EndingView | None:
    if (ending := quest.now.ending) is None:
        return None
    written = (entry(quest, key) for key in ("grail", "ending", "sentence"))
    return EndingView(ending.cause, ending.title, ending.text, *written)
