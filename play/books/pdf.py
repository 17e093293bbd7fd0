"""A book as a PDF, set by typst in a process of its own.

There it yields the processor to moves, it can be stopped, and its memory goes back to the system.
"""

import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

from play.books import text
from play.books.model import (
    Block,
    Book,
    Epigraph,
    Heading,
    Items,
    Note,
    Prose,
    Reading,
    Spread,
    Table,
    Unwritable,
    Written,
)
from play.books.room import texts
from tarot import faces

PATIENCE_SECONDS = 240
MOST_CHARACTERS = 4_000_000
"""typst needs about 300 bytes of memory for each."""
MOST_GLYPHS_NAMED = 50
FONT_PACKAGES = "fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji"

_TYPESETTER = Path(__file__).with_name("typesetter.py")
_FITS_A_PAGE = 700
_UNBROKEN = re.compile("[!-\u02ff\u0370-\u052f]{30,}")
_KANA, _HANGUL = re.compile("[\u3040-\u30ff]"), re.compile("[\uac00-\ud7af]")

Run = tuple[str, bool]


def write(book: Book) -> Written:
    written = sum(len(piece) for each in book.chapters for block in each.blocks for piece in texts(block))
    if written > 2 * MOST_CHARACTERS:  # Describing it would take several times its memory.
        raise _too_long(written)
    described = json.dumps(_book(book), ensure_ascii=False)
    if len(described) > MOST_CHARACTERS:
        raise _too_long(len(described))
    try:
        done = subprocess.run(
            [sys.executable, "-P", _TYPESETTER],
            input=described.encode(),
            capture_output=True,
            timeout=PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Unwritable(f"Setting the PDF took over {PATIENCE_SECONDS} seconds. Try EPUB or HTML.") from None
    if done.returncode:
        raise Unwritable(f"The typesetter stopped with status {done.returncode}. Try again, or try EPUB.")
    missing, _, content = done.stdout.partition(b"\n")
    return Written(content, [_no_font(missing.decode())] if missing else [])


def _too_long(characters: int) -> Unwritable:
    return Unwritable(
        f"This book has about {characters:,} characters, and a PDF holds {MOST_CHARACTERS:,}. "
        "EPUB, HTML and Markdown hold ten times as many."
    )


def _no_font(characters: str) -> str:
    names = [f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in characters[:MOST_GLYPHS_NAMED]]
    if more := len(characters) - len(names):
        names.append(f"and {more} more")
    return (
        f"This server has no font for {', '.join(names)}. The PDF shows each as its code, in brackets. "
        f"The operator can install one; the usual packages are {FONT_PACKAGES}."
    )


def _book(book: Book) -> dict[str, object]:
    chapters = [
        {
            "title": _line(chapter.title),
            "eyebrow": _line(chapter.eyebrow),
            "full_title": _line(chapter.full_title),
            "blocks": [{"kind": type(block).__name__.lower(), **_block(block)} for block in chapter.blocks],
        }
        for chapter in book.chapters
    ]
    return {
        **{name: _line(getattr(book, name)) for name in ("title", "subtitle", "author", "contents")},
        "colophon": _prose(book.colophon),
        "cover": book.cover,
        "language": book.language.partition("-")[0],
        "fonts": _fonts(repr(chapters)),
        "pictures": {card: faces.face(card) for card in book.cards()},
        "chapters": chapters,
    }


def _fonts(everything: str) -> list[str]:
    """Han characters take the forms of the language around them. After these, typst tries every font."""
    region = "JP" if _KANA.search(everything) else "KR" if _HANGUL.search(everything) else "SC"
    scripts = ["Noto Serif", "Noto Naskh Arabic", "Noto Serif Hebrew", "Noto Color Emoji"]
    return ["Libertinus Serif", *scripts, f"Noto Serif CJK {region}", f"Noto Sans CJK {region}"]


def _block(block: Block) -> dict[str, object]:
    match block:
        case Heading():
            return {"text": _line(block.text)}
        case Prose():
            return {"text": _prose(block.text), "speaker": _line(block.speaker)}
        case Note() | Epigraph():
            return {"text": _prose(block.text)}
        case Spread():
            return {"cards": block.cards}
        case Reading():
            return {
                "card": block.card,
                "title": _line(block.title),
                "lead": _prose(block.lead),
                "text": _prose(block.text),
                "notes": [_line(note) for note in block.notes],
                "struck": block.struck,
                "reversed": block.reversed,
                "long": _is_long(block.title, block.lead, block.text, *block.notes),
            }
        case Items():
            items = [
                {
                    "text": _line(i.text),
                    "note": _line(i.note),
                    "struck": i.struck,
                    "long": _is_long(i.text, i.note),
                }
                for i in block.items
            ]
            return {"items": items}
        case Table():
            head, *rows = ([_line(cell) for cell in row] for row in (block.head, *block.rows))
            return {"head": head, "rows": rows}


def _is_long(*parts: str) -> bool:
    """What is short is kept on one page."""
    return sum(len(part) + 50 * part.count("\n") for part in parts) > _FITS_A_PAGE


def _line(words: str) -> Run:
    return _run(text.line(words))


def _prose(words: str) -> list[Run]:
    return [_run(paragraph) for paragraph in text.paragraphs(words)]


def _run(words: str) -> Run:
    return _UNBROKEN.sub(_breakable, words), text.is_right_to_left(words)


def _breakable(word: re.Match[str]) -> str:
    """Otherwise a long address would run off the page."""
    return "\u200b".join(re.findall(".{1,10}", word[0]))
