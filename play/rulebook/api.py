from dataclasses import dataclass

from doors.operations import operation
from doors.shapes import Id
from play.rulebook import books


@dataclass(slots=True)
class RuleHeading:
    id: str
    title: str
    url: str
    """The same text as a web page."""


@dataclass(slots=True)
class RulePage(RuleHeading):
    markdown: str
    """A ruling is a block quote that begins `**Ruling.**`."""
    html: str


@dataclass(slots=True)
class Rulebook(RulePage):
    sections: list[RuleHeading]


def _rulebook(book: books.Book) -> Rulebook:
    cover = book.cover
    sections = [RuleHeading(each.slug, each.title, each.url) for each in book.sections.values()]
    return Rulebook(cover.slug, cover.title, cover.url, cover.markdown, cover.html, sections)


@operation("GET", "/rules")
def rulebooks() -> list[Rulebook]:
    """Every rulebook, with its table of contents."""
    return [_rulebook(book) for book in books.shelf().values()]


@operation("GET", "/rules/{book}")
def rulebook(book: Id) -> Rulebook:
    """One rulebook's table of contents."""
    return _rulebook(books.book(book))


@operation("GET", "/rules/{book}/{section}")
def rule(book: Id, section: Id) -> RulePage:
    """The text of a rule. Put `/api/v1` before a refusal's `rule` link to reach it."""
    page = books.book(book).section(section)
    return RulePage(page.slug, page.title, page.url, page.markdown, page.html)
