"""A finished journal of a given length."""

import re
from random import Random

from journals.rules import engine, pack
from journals.rules.play import Play
from journals.rules.state import JournalEntry, Quest

DEEDS = 40
WORDS_TO_A_DEED = 40
WORDS_TO_A_PARAGRAPH = 90

_PACK = pack.read(pack.OWN_PACK)
_VOCABULARY = re.findall(r"\w+[,.]?", " ".join(prompt.text for prompt in _PACK.prompts.values()))


def of_length(words: int) -> Quest:
    """Its Prompts and its sheet come on top of these words. No paragraph repeats, so no cache can help."""
    quest, rng = _played(), Random(words)
    chansons = [key for key in quest.entries if key.startswith("chanson")]
    each = (words - WORDS_TO_A_DEED * len(quest.turned)) // len(chansons)
    for key in quest.entries:
        text = _prose(
            rng, min(each, 8_000) if key in chansons else WORDS_TO_A_DEED + _overflow(each, quest, key)
        )
        quest.entries[key] = JournalEntry(text=text, revision=1)
    return quest


def _overflow(each: int, quest: Quest, key: str) -> int:
    """What a Chanson has no room for goes into the Deeds."""
    return max(0, each - 8_000) * quest.now.chansons // len(quest.turned) if key.startswith("deed") else 0


def _played() -> Quest:
    rng = Random(1)
    while True:
        play = Play(Quest(id="1", title="The Long Road", deck="digital"), _PACK, rng)
        while offers := engine.legal_moves(play.quest):
            engine.apply(play, offers[0].example)
        if len(play.quest.turned) == DEEDS:
            return play.quest


def _prose(rng: Random, words: int) -> str:
    lengths = (min(WORDS_TO_A_PARAGRAPH, words - start) for start in range(0, words, WORDS_TO_A_PARAGRAPH))
    return "\n\n".join(" ".join(rng.choices(_VOCABULARY, k=length)) for length in lengths)
