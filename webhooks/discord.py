"""Discord's format. Players' words stay text there: no markup, no link in disguise, and nobody is pinged."""

import re

TITLE_LENGTH = 256
TEXT_LENGTH = 4096

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@-]")


def plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def paragraph(text: str, words: str) -> str:
    return "\n".join([plain(text), *(f"> {plain(line)}" for line in words.splitlines())])


def length(text: str) -> int:
    """In UTF-16 units, which is never less than a count of characters."""
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def post(title: str, text: str) -> dict[str, object]:
    embed = {"title": _cut(plain(title), TITLE_LENGTH), "description": _cut(text, TEXT_LENGTH)}
    return {"username": "Trionfi", "embeds": [embed], "allowed_mentions": {"parse": []}}
