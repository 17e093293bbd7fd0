"""Plain text, as every writer takes it."""

import re
import unicodedata

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_BLANK_LINES = re.compile("\n\n+")


def lines(text: str) -> list[str]:
    """Control characters are left out: XML cannot hold them, and no font draws them."""
    if text.isprintable():
        return [text.strip()]
    return [each.replace("\t", " ").strip() for each in _UNPRINTABLE.sub("", text).splitlines()]


def line(text: str) -> str:
    return " ".join(filter(None, lines(text)))


def paragraphs(text: str) -> list[str]:
    """A paragraph may still hold single line breaks."""
    return [each for each in _BLANK_LINES.split("\n".join(lines(text)).strip()) if each]


def is_right_to_left(text: str) -> bool:
    """The first letter decides, as with HTML's dir="auto"."""
    for character in text:
        if (direction := unicodedata.bidirectional(character)) in ("L", "R", "AL"):
            return direction != "L"
    return False
