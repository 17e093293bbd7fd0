"""Finding words in the story, the table talk, the lists and the setting pages."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from django.db.models import OuterRef, Q, QuerySet, Subquery
from pydantic import Field

from doors.problems import Malformed
from doors.shapes import Line
from games.chronicle import index, lines
from games.chronicle.access import Member
from games.chronicle.lines import StoryLine
from games.chronicle.models import Bookmark, Paper, Term
from games.chronicle.terms import excerpt, terms
from tarot.cards import Card

MOST_TERMS = 12
MOST_PAPERS = 20
SAMPLE = 100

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
    found = lines.page_of(member, _holding(member, wanted), after, limit)
    return Findings([] if after else list(_papers(member, wanted)), found.results, found.cursor)


def _holding(member: Member, wanted: Collection[str]) -> QuerySet[Term]:
    """Walks back through the events of the rarest word, and looks up the others in each."""
    rarest, *others = _rarest_first(member, wanted)
    found = index.shelf(member.campaign, rarest)
    for word in others:
        # A subquery with a limit stays one look-up a row. Postgres may turn EXISTS into a scan of the word.
        also = index.shelf(member.campaign, word).filter(number=OuterRef("number"))
        found = found.filter(number=Subquery(also.values("number")[:1]))
    return found


def _rarest_first(member: Member, wanted: Collection[str]) -> list[str]:
    """A word is the rarer, the further back one must go to have met it SAMPLE times."""
    if len(wanted) == 1:
        return list(wanted)
    reach = [
        Subquery(index.shelf(member.campaign, word).order_by("-number").values("number")[SAMPLE : SAMPLE + 1])
        for word in wanted
    ]
    named = {f"reach_{place}": each for place, each in enumerate(reach)}
    numbers = Bookmark.objects.filter(campaign=member.campaign).annotate(**named).values_list(*named).get()
    return [word for _, word in sorted(zip((number or 0 for number in numbers), wanted, strict=True))]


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
