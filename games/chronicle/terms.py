"""Text as a search sees it: words without their case, accents or English endings."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache

from Stemmer import Stemmer

LONGEST_TERM = 40
EXCERPT_LENGTH = 240
LEAD_IN = 60

# Thai, Lao, kana and Han are written without spaces, so each of their characters is a word.
_UNSPACED = "\u0e00-\u0eff\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# Python's \w leaves out the marks that accent Latin, Hebrew and Arabic, and the vowel signs of India.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[{_MARKS}])+")

Piece = tuple[str, bool]


@lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter) and letter != " ")
    # A stemmer must not be shared between threads.
    return str(Stemmer("english", 0).stemWord(plain))[:LONGEST_TERM]


def terms(*texts: str) -> set[str]:
    return {_term(word[: LONGEST_TERM * 2]) for text in texts for word in _WORD.findall(text)} - {""}


def joined(*texts: str) -> str:
    """Each term has a space on both sides, so that `contains` matches whole terms."""
    return f" {' '.join(sorted(terms(*texts)))} "


def _matches(text: str, wanted: Collection[str]) -> Iterator[re.Match[str]]:
    return (word for word in _WORD.finditer(text) if _term(word[0][: LONGEST_TERM * 2]) in wanted)


def excerpt(text: str, wanted: Collection[str]) -> str:
    """The part around the first match."""
    if len(text) <= EXCERPT_LENGTH:
        return text
    first = next((word.start() for word in _matches(text, wanted)), 0)
    start = max(text.find(" ", first - LEAD_IN, first) + 1, first - LEAD_IN) if first > LEAD_IN else 0
    end = start + EXCERPT_LENGTH
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"


def pieces(text: str, wanted: Collection[str]) -> Iterator[Piece]:
    """The whole text, cut so that each match is a piece of its own."""
    done = 0
    for word in _matches(text, wanted):
        yield text[done : word.start()], False
        yield word[0], True
        done = word.end()
    yield text[done:], False
