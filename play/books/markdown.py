"""A book as CommonMark, with GitHub's tables and strikethrough."""

import re
from collections.abc import Iterator, Sequence

from play.books import text
from play.books.model import (
    Block,
    Book,
    Epigraph,
    Heading,
    Item,
    Items,
    Note,
    Prose,
    Reading,
    Spread,
    Table,
    Written,
)
from play.books.room import encoded

_INLINE_MARKS = re.compile(r"[\\`*_\[\]<>&~|#${}]")
_BLOCK_MARKS = re.compile(r"(?=[-+=:])|\d+(?=[.)])")


def write(book: Book) -> Written:
    parts = enumerate(filter(None, _book(book)))
    return Written(encoded(f"\n{part}\n" if number else f"{part}\n" for number, part in parts))


def _book(book: Book) -> Iterator[str]:
    yield f"# {_line(book.title)}"
    yield _marked("*", book.subtitle)
    yield _line(book.author)
    yield f"## {_line(book.contents)}"
    yield "\n".join(f"{n}. {_line(chapter.full_title)}" for n, chapter in enumerate(book.chapters, 1))
    for chapter in book.chapters:
        yield f"## {_line(chapter.full_title)}"
        for block in chapter.blocks:
            yield from _block(block)
    if book.colophon:
        yield "---"
        yield from _prose(book.colophon)


def _block(block: Block) -> Sequence[str]:
    match block:
        case Heading():
            return [f"### {_line(block.text)}"]
        case Prose():
            return [_marked("**", block.speaker), *_prose(block.text)]
        case Note():
            return _prose(block.text, "*")
        case Epigraph():
            return [_quoted(block.text)]
        case Spread():
            return [_marked("*", " · ".join(card.label for card in block.cards))]
        case Reading():
            return [
                _marked("**", block.title),
                _quoted(block.lead),
                *_prose(block.text, "~~" if block.struck else ""),
                "\n".join(f"- {_line(note)}" for note in block.notes),
            ]
        case Items():
            return ["\n".join(map(_item, block.items))]
        case Table():
            head, *rows = (f"| {' | '.join(map(_line, row))} |" for row in (block.head, *block.rows))
            return ["\n".join((head, "|" + " --- |" * len(block.head), *rows))]


def _item(item: Item) -> str:
    name = _marked("~~" if item.struck else "**", item.text)
    return f"- {name} — {_line(item.note)}" if item.note else f"- {name}"


def _escaped(line: str) -> str:
    line = _INLINE_MARKS.sub(lambda mark: f"\\{mark[0]}", line)
    return f"{opening[0]}\\{line[opening.end() :]}" if (opening := _BLOCK_MARKS.match(line)) else line


def _line(words: str) -> str:
    return _escaped(text.line(words))


def _marked(mark: str, words: str) -> str:
    return f"{mark}{escaped}{mark}" if (escaped := _line(words)) else ""


def _prose(words: str, mark: str = "") -> list[str]:
    return [mark + "\\\n".join(map(_escaped, each.split("\n"))) + mark for each in text.paragraphs(words)]


def _quoted(words: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in "\n\n".join(_prose(words)).splitlines())
