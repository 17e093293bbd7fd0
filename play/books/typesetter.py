"""A program: it reads a book as JSON, and writes a line of the characters that have no font, then the PDF.

An ordinary PDF prints such a character as a box and says nothing. PDF/A forbids the box, so typst names it.
"""

import os
import re
import sys
import time
from pathlib import Path

import typst

_TEMPLATE = Path(__file__).with_name("book.typ")
_NO_FONT = re.compile(r'the text `"(.+)"` could not be displayed')
# A font that has one of these draws something of its own there, not what the writer saw.
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
# The font that typst carries has all the others. Looking through the system's takes longer than a short book.
NEEDS_SYSTEM_FONTS = re.compile("[^\x00-\u017f\u200b\u2013\u2014\u2018-\u201e\u2020\u2026\u2212]")
_ESCAPE = re.compile(r"\\u\{(\w+)\}|\\(.)")


def typeset(book: str) -> tuple[str, bytes]:
    compiler = typst.Compiler(_TEMPLATE, ignore_system_fonts=not NEEDS_SYSTEM_FONTS.search(book))
    missing = found = set(_PRIVATE_USE.findall(book))
    while True:
        if found:
            book = book.translate({ord(character): f"[U+{ord(character):04X}]" for character in found})
        try:
            pdf = compiler.compile(
                sys_inputs={"book": book}, pdf_standards="a-2b", timestamp=int(time.time())
            )
        except typst.TypstError as error:
            found = _without_font(error.diagnostic) - missing
            if not found:
                raise
            missing = missing | found
        else:
            assert isinstance(pdf, bytes)
            return "".join(sorted(missing)), pdf


def _without_font(diagnostic: str) -> set[str]:
    """typst quotes each as a Rust string."""
    quoted = "".join(_NO_FONT.findall(diagnostic))
    characters = _ESCAPE.sub(lambda escape: escape[2] or chr(int(escape[1], 16)), quoted)
    return {character for character in characters if not character.isascii()}


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)
    unprinted, content = typeset(sys.stdin.buffer.read().decode())
    sys.stdout.buffer.write(unprinted.encode() + b"\n" + content)
