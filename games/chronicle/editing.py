"""Rewording one's own lines. The event itself changes, so every reader of the log sees the edit."""

from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Annotated

from pydantic import Field

from doors.problems import FieldError, Forbidden, Malformed, Stale
from doors.shapes import Line, OptionalProse, Shape
from games.chronicle import index, lines, outline
from games.chronicle.access import Member
from games.chronicle.lines import StoryLine
from games.chronicle.models import Wording
from games.chronicle.papers import full
from games.rules.state import Table
from games.services.table import TABLE
from play.models import Entry
from play.rules.events import Event
from play.storage import Position
from play.writes import Step, advance

MOST_REVISIONS = 100


class Rewording(Shape):
    title: Line | None = None
    """For the line that set a scene, its title."""
    words: OptionalProse
    revision: Annotated[int, Field(ge=0, le=MOST_REVISIONS)]
    """The `revision` that this edit starts from."""


@dataclass(slots=True)
class EarlierWording:
    revision: int
    title: str
    words: str
    replaced: datetime


def earlier(member: Member, line: StoryLine) -> list[EarlierWording]:
    kept = member.campaign.wordings.filter(number=int(line.id)).order_by("-revision")
    return [EarlierWording(each.revision, each.title, each.words, each.replaced) for each in kept]


def reword(member: Member, event_id: str, edit: Rewording) -> None:
    """It is a move of the log, so a stream hears of it and two edits cannot cross."""

    def decide(before: Position[Table]) -> Step[Table] | None:
        line = lines.one(member, event_id)
        if not line.is_editable or before.seat != line.seat:
            raise Forbidden("You can edit only what you wrote yourself.", code="not_your_words")
        old = Entry.objects.get(log=before.log_id, number=int(line.id))
        new = _reworded(old, edit)
        if (new.text, new.words) == (old.text, old.words):
            return None
        if edit.revision != line.revision:
            raise Stale("These words were edited after you opened them. Compare the two, then save again.")
        if line.revision >= MOST_REVISIONS:
            raise full(f"A line can be edited {MOST_REVISIONS} times.")
        notice = Event(
            type=outline.EDITED,
            channel="play",
            seat=line.seat,
            text="Some earlier words were edited.",
            secret=None,
            facts={"event": line.id, "revision": line.revision + 1},
        )
        return Step(before.state, [notice], [partial(_store, old, new)])

    member.must_play()
    advance(TABLE, member.campaign.pk, member.user, decide)


def _reworded(old: Entry, edit: Rewording) -> Entry:
    new = copy(old)
    new.words, new.facts = edit.words, old.facts | {"revision": lines.revision_of(old) + 1}
    if old.type != outline.FRAMED:
        if edit.title is not None:
            raise _wrong("title", "Only the line that set a scene has a title.")
        if not edit.words:
            raise _wrong("words", "Write something here.")
    elif edit.title is not None:
        new.facts["title"], new.text = edit.title, f"{old.text.partition(':')[0]}: {edit.title}"
    return new


def _wrong(field: str, message: str) -> Malformed:
    return Malformed(f"{field}: {message}", errors=[FieldError(field, message)])


def _store(old: Entry, new: Entry) -> None:
    index.refile(old, new)
    Wording.objects.update_or_create(
        {"title": outline.title_of(old), "words": old.words},
        campaign_id=old.log_id,
        number=old.number,
        revision=lines.revision_of(old),
    )
    new.save(update_fields=["text", "words", "facts"])
