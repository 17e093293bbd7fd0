"""The limits that keep an export's memory bounded."""

import io
from collections.abc import Iterable, Iterator

from play.books.model import Block, Items, Prose, Reading, Spread, Table, Unwritable

FILE_BYTES = 256 * 1024**2
BOOK_CHARACTERS = 40_000_000
FOR_A_PIECE = 20
"""What each heading, passage, item or cell counts besides its characters."""


class Output:
    """A file that is written a piece at a time, and so takes no more memory than its own bytes."""

    def __init__(self) -> None:
        self._file = io.BytesIO()

    def write(self, piece: bytes) -> None:
        if self._file.tell() + len(piece) > FILE_BYTES:
            raise Unwritable(
                f"This export would be over the limit of {FILE_BYTES:,} bytes. "
                "Nothing is lost: a backup of the server keeps a game of any size."
            )
        self._file.write(piece)

    def content(self) -> bytes:
        return self._file.getvalue()


def encoded(pieces: Iterable[str]) -> bytes:
    output = Output()
    for piece in pieces:
        output.write(piece.encode())
    return output.content()


class Room:
    """Counts a book's blocks as they are made, so that one too long is given up before it is held."""

    def __init__(self) -> None:
        self._used = 0

    def take(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            pieces = texts(block)
            self._used += sum(map(len, pieces)) + FOR_A_PIECE * len(pieces)
            if self._used > BOOK_CHARACTERS:
                raise Unwritable(
                    f"This book would be over the limit of {BOOK_CHARACTERS:,} characters. "
                    "Nothing is lost: the chronicle has it all."
                )
            yield block


def texts(block: Block) -> list[str]:
    match block:
        case Prose():
            return [block.text, block.speaker] if block.speaker else [block.text]
        case Reading():
            return [block.title, block.lead, block.text, *block.notes]
        case Items():
            return [item.text + item.note for item in block.items]
        case Table():
            return [cell for row in (block.head, *block.rows) for cell in row]
        case Spread():
            return [card.label for card in block.cards]
        case _:
            return [block.text]
