"""Trump Interpretations: what each trump means, how the group has read it, and the group's notes."""

from dataclasses import dataclass

from doors.pages import Page
from doors.problems import Missing
from doors.shapes import OptionalProse, Shape
from games.chronicle import index, lines, outline, papers
from games.chronicle.access import Member
from games.chronicle.lines import StoryLine
from games.chronicle.models import TrumpNote
from tarot.cards import SHADOW_DECK, TRUMPS, Card
from tarot.meanings import meaning

EVERY_TRUMP = (*TRUMPS, *(card for card in SHADOW_DECK if card.is_trump))


class TrumpNotesEdit(Shape):
    notes: OptionalProse
    """What this trump has come to mean in your story."""
    version: papers.Version


@dataclass(slots=True)
class TrumpInterpretation:
    card: Card
    name: str
    upright: str
    """Its meaning, or the one that the group's house rules give it."""
    reversed: str
    notes: str
    version: int
    """Of the notes."""
    plays: int


def trump_named(card: str) -> Card:
    if card not in EVERY_TRUMP:
        raise Missing("trump")
    return Card(card)


def _all(member: Member) -> dict[Card, TrumpInterpretation]:
    plays = index.catch_up(member.campaign).trump_plays
    notes = {note.card: note for note in member.campaign.trump_notes.defer("terms")}
    own = {each.card: each for each in member.table.house_rules.meanings}
    return {
        card: TrumpInterpretation(
            card=card,
            name=card.label,
            upright=own[card].upright if card in own else meaning(card),
            reversed=own[card].reversed if card in own else meaning(card, True),
            notes=notes[card].notes if card in notes else "",
            version=notes[card].version if card in notes else 0,
            plays=plays.get(outline.trump_shelf(card), 0),
        )
        for card in EVERY_TRUMP
    }


def interpretations(member: Member) -> list[TrumpInterpretation]:
    """The Shadow Deck's jokers are listed once they have been played or noted."""
    return [each for each in _all(member).values() if not each.card.is_shadow or each.plays or each.notes]


def interpretation(member: Member, card: str) -> TrumpInterpretation:
    return _all(member)[trump_named(card)]


def plays(member: Member, card: str, after: str | None, limit: int) -> Page[StoryLine]:
    played = index.shelf(member.campaign, outline.trump_shelf(trump_named(card)))
    return lines.page_of(member, played, after, limit)


def store(note: TrumpNote, notes: str) -> None:
    note.notes = notes
    papers.save(note, Card(note.card).label if notes else "", notes)


def write_notes(member: Member, card: str, edit: TrumpNotesEdit) -> None:
    with papers.writing_papers(member):
        note = member.campaign.trump_notes.filter(card=trump_named(card)).first()
        note = note or TrumpNote(campaign=member.campaign, card=card, author=member.user)
        papers.must_be_current(note.version, edit.version)
        store(note, edit.notes)
