"""Finding words in the story, the table talk, the lists and the setting pages."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal, TypeVar

from django.db.models import Q, QuerySet
from pydantic import Field

from doors.problems import Malformed
from doors.shapes import Line
from games.chronicle import index, lines
from games.chronicle.access import Member
from games.chronicle.lines import StoryLine
from games.chronicle.models import Paper
from games.chronicle.terms import excerpt, terms
from play.reading import event_number
from tarot.cards import Card

MOST_TERMS = 12
MOST_PAPERS = 20

Query = Annotated[Line, Field(description="The words to find. A result holds them all.")]
P = TypeVar("P", bound=Paper)


@dataclass(slots=True)
class FoundPaper:
    kind: Literal["known", "trump", "page"]
    id: str
    """An entry's id, a card, or a setting page's id."""
    title: str
    excerpt: str


@dataclass(slots=True)
class Findings:
    papers: list[FoundPaper]
    """From the lists and the setting pages; with the first page only."""
    lines: list[StoryLine]
    """From the story and the table talk, newest first."""
    cursor: str | None
    """Pass it as `after` for earlier lines."""


def search(member: Member, query: str, after: str | None, limit: int) -> Findings:
    wanted = terms(query)
    if len(wanted) > MOST_TERMS:
        raise Malformed(f"Search for at most {MOST_TERMS} words at once.", code="too_many_words")
    if not wanted:
        return Findings([], [], None)
    before = None if after is None else event_number(after)
    numbers = list(islice(index.holding(member.campaign, wanted, before), limit + 1))
    return Findings(
        [] if after else list(_papers(member, wanted)),
        lines.lines(member, numbers[:limit]),
        str(numbers[limit - 1]) if len(numbers) > limit else None,
    )


def _papers(member: Member, wanted: Collection[str]) -> Iterator[FoundPaper]:
    def matching(papers: QuerySet[P]) -> QuerySet[P]:
        holds_all = Q(*(("terms__contains", f" {term} ") for term in wanted))
        return papers.filter(holds_all).defer("terms").order_by("-updated")[:MOST_PAPERS]

    campaign = member.campaign
    for known in matching(campaign.known.all()):
        about = " · ".join(filter(None, (known.home, known.relation, known.notes)))
        yield FoundPaper("known", known.pk, known.name, excerpt(about, wanted))
    for note in matching(campaign.trump_notes.all()):
        yield FoundPaper("trump", note.card, Card(note.card).label, excerpt(note.notes, wanted))
    for page in matching(campaign.setting_pages.all()):
        yield FoundPaper("page", page.pk, page.title, excerpt(page.text, wanted))
