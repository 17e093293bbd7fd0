"""What the lists, pages and checklist share: no write replaces what its writer has not seen."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from django.utils import timezone
from pydantic import Field

from doors.problems import Conflict, Forbidden, Stale
from doors.writing import writing
from games.chronicle.access import Member
from games.chronicle.models import Paper
from games.chronicle.terms import joined
from play import storage

Version = Annotated[int, Field(ge=0, lt=2**31 - 1, description="The `version` that this edit starts from.")]


def full(limit: str) -> Conflict:
    return Conflict(limit, code="limit_reached")


@contextmanager
def writing_papers(member: Member) -> Iterator[None]:
    """For players only, and one writer at a time in a campaign."""
    member.must_play()
    with writing():
        storage.lock(member.campaign.pk)
        yield


def must_be_current(stored: int, seen: int) -> None:
    if stored != seen:
        raise Stale("Somebody changed this after you opened it. Compare the two, then save again.")


def save(paper: Paper, *searchable: str) -> None:
    paper.version += 1
    paper.terms, paper.updated = joined(*searchable), timezone.now()
    paper.save()


def may_delete(member: Member, paper: Paper) -> bool:
    return member.is_host or (member.seat is not None and paper.author_id == member.user.pk)


def delete(member: Member, paper: Paper) -> None:
    with writing_papers(member):
        if not may_delete(member, paper):
            raise Forbidden("Only the host, or whoever began it, can delete this.", code="not_yours")
        paper.delete()
