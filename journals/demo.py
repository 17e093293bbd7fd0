import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import SystemRandom

from pydantic import TypeAdapter

from accounts.models import User
from journals.rules import engine, pack
from journals.rules.moves import JournalMove
from journals.rules.play import Play
from journals.rules.state import Quest
from journals.services import drafts, journals

TITLE = "The Salt Road"
_MOVES = Path(__file__).with_name("sample.toml")


def sample() -> Quest:
    """A finished quest, played move by move."""
    play = Play(Quest(id="new", title=TITLE, deck="physical"), pack.read(pack.OWN_PACK), SystemRandom())
    for move in TypeAdapter(list[JournalMove]).validate_python(
        tomllib.loads(_MOVES.read_text("utf-8"))["moves"]
    ):
        engine.apply(play, move)
    return play.quest


def furnish(user: User) -> Iterator[tuple[str, str]]:
    journal_id = user.journals.filter(title=TITLE).values_list("pk", flat=True).first()
    if journal_id is None:
        quest = sample()
        journal_id = journals.open_journal(user, quest).id
        for key, entry in quest.entries.items():
            drafts.record(journal_id, key, entry)
    yield "A finished journal", f"/console/journals/{journal_id}/story/"
