"""What a book is made of. Every string is plain text, and each writer keeps it so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tarot.cards import Card


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Prose:
    """Body text. A blank line starts a paragraph, and other line breaks are kept."""

    text: str
    speaker: str = ""
    """Set in small capitals, above the text."""


@dataclass(frozen=True, slots=True)
class Note:
    """Small, quiet text: what the cards and the numbers did."""

    text: str


@dataclass(frozen=True, slots=True)
class Epigraph:
    """A sentence set apart, centred and large."""

    text: str


@dataclass(frozen=True, slots=True)
class Spread:
    """A row of card faces."""

    cards: Sequence[Card]


@dataclass(frozen=True, slots=True)
class Reading:
    """A card's face, and beside it what was made of the card."""

    card: Card
    title: str
    lead: str = ""
    """In italics, before the text."""
    text: str = ""
    notes: Sequence[str] = ()
    struck: bool = False
    reversed: bool = False


@dataclass(frozen=True, slots=True)
class Item:
    text: str
    note: str = ""
    struck: bool = False


@dataclass(frozen=True, slots=True)
class Items:
    items: Sequence[Item]


@dataclass(frozen=True, slots=True)
class Table:
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    """Each is as long as `head`."""


Block = Heading | Prose | Note | Epigraph | Spread | Reading | Items | Table


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    blocks: Sequence[Block]
    eyebrow: str = ""
    """Small, above the title: "Session 3"."""

    @property
    def full_title(self) -> str:
        return f"{self.eyebrow}: {self.title}" if self.eyebrow else self.title


@dataclass(frozen=True, slots=True, kw_only=True)
class Book:
    id: str
    """The same for each edition, so that an e-reader replaces the last."""
    title: str
    chapters: Sequence[Chapter]
    subtitle: str = ""
    author: str = ""
    cover: Sequence[Card] = ()
    """Up to five faces for the title page."""
    colophon: str = ""
    """Credits and notices, for the back of the title page."""
    language: str = "en"
    contents: str = "Contents"

    def cards(self) -> list[Card]:
        """Each card that is pictured, once."""
        return list(dict.fromkeys(self._pictured()))

    def _pictured(self) -> Iterator[Card]:
        yield from self.cover
        for chapter in self.chapters:
            for block in chapter.blocks:
                if isinstance(block, Spread):
                    yield from block.cards
                elif isinstance(block, Reading):
                    yield block.card


@dataclass(frozen=True, slots=True)
class Written:
    content: bytes
    warnings: Sequence[str] = ()


class Unwritable(Exception):
    """Its message is for the book's owner, and says why."""
