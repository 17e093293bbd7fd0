"""Changing a quest: a move, or a correction of what it holds."""

from collections.abc import Callable
from functools import partial
from random import SystemRandom
from typing import NoReturn

from accounts.models import User
from doors.problems import Stale
from doors.shapes import Line, OptionalLine, Shape
from journals.models import Journal, Revision
from journals.packs import the_pack
from journals.rules import corrections, engine
from journals.rules.play import Play
from journals.rules.state import EntryId, Number, OptionalWriting, Quest
from journals.rules.views import JournalView, view
from journals.rules.years import entries_written_by
from journals.services import drafts
from journals.services.journals import QUEST, quest_of
from play.rules.moves import Move
from play.storage import Position
from play.writes import Effect, Step, advance

RNG = SystemRandom()


class EntryEdit(Shape):
    text: OptionalWriting
    title: OptionalLine | None = None
    """A Chanson's theme. Left out, it stays as it is."""
    revision: Number
    """The revision that this edit began from."""


class JournalTitle(Shape):
    title: Line


class TraitName(Shape):
    name: Line


def _change(
    user: User, journal_id: str, act: Callable[[Play], None], expected: int | None = None
) -> JournalView:
    def decide(before: Position[Quest]) -> Step[Quest] | None:
        # Every load decodes a quest of its own, so it may be changed in place.
        quest, title = before.state, before.state.title
        play = Play(quest, the_pack(), RNG)
        act(play)
        effects: list[Effect] = [
            partial(drafts.record, journal_id, key, quest.entries[key]) for key in play.revised
        ]
        if quest.title != title:
            effects.append(partial(Journal.objects.filter(pk=journal_id).update, title=quest.title))
        return Step(quest, play.events, effects) if play.events else None

    after = advance(QUEST, journal_id, user, decide, expected)
    return view(after.state, the_pack(), after.version)


def make_move(user: User, journal_id: str, move: Move, expected_version: int | None = None) -> JournalView:
    try:
        return _change(user, journal_id, lambda play: engine.apply(play, move), expected_version)
    except Stale as stale:
        _keep_and_refuse(stale, journal_id, entries_written_by(quest_of(user, journal_id), move))


def edit(user: User, journal_id: str, entry: EntryId, edit: EntryEdit) -> JournalView:
    revise = partial(corrections.revise, key=entry, text=edit.text, title=edit.title, revision=edit.revision)
    try:
        return _change(user, journal_id, revise)
    except Stale as stale:
        _keep_and_refuse(stale, journal_id, {entry: edit.text}, edit.title or "")


def _keep_and_refuse(stale: Stale, journal_id: str, texts: dict[str, str], title: str = "") -> NoReturn:
    def keep() -> None:
        for entry, text in texts.items():
            drafts.set_by(journal_id, entry, Revision.Kind.REFUSED, text, title)

    if not texts:
        raise stale
    keep()
    refusal = Stale(f"{stale.detail} Your text is kept among the revisions of {' and '.join(texts)}.")
    refusal.keep = keep
    raise refusal from None


def retitle(user: User, journal_id: str, title: str) -> JournalView:
    return _change(user, journal_id, partial(corrections.retitle, title=title))


def reword(user: User, journal_id: str, trait: str, name: str) -> JournalView:
    return _change(user, journal_id, partial(corrections.reword, key=trait, name=name))
