"""A group's own pages about its world, in Markdown. Every version is kept."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from django.db.models import Sum
from django.db.models.functions import Length
from pydantic import AfterValidator, StringConstraints

from doors.pages import Page, page
from doors.problems import Malformed, Missing
from doors.shapes import Line, Shape, storable
from games.chronicle import papers
from games.chronicle.access import Member
from games.chronicle.markdown import as_html
from games.chronicle.models import PageVersion, SettingPage

MOST_PAGES = 200
MOST_VERSIONS = 500
PAGE_LENGTH = 50_000
MOST_CHARACTERS = 20_000_000
"""In every version of every page."""


def _as_typed(text: str) -> str:
    return storable(text).removeprefix("\ufeff").rstrip()


class PageText(Shape):
    title: Line
    text: Annotated[str, StringConstraints(max_length=PAGE_LENGTH), AfterValidator(_as_typed)]
    """Markdown: # a heading, *emphasis*, - a list, [a link](https://example.org). HTML is shown as text."""


class PageEdit(PageText):
    version: papers.Version


@dataclass(slots=True)
class PageSummary:
    id: str
    title: str
    version: int
    updated: datetime


@dataclass(slots=True)
class WrittenPage(PageSummary):
    text: str
    html: str
    """The text as HTML that is safe to show."""


@dataclass(slots=True)
class PageRevision:
    version: int
    title: str
    text: str
    author: str | None
    """A username. Null once the account is gone."""
    at: datetime


def summary(row: SettingPage) -> PageSummary:
    return PageSummary(row.pk, row.title, row.version, row.updated)


def written(row: SettingPage) -> WrittenPage:
    return WrittenPage(row.pk, row.title, row.version, row.updated, row.text, as_html(row.text))


def contents(member: Member) -> list[PageSummary]:
    rows = member.campaign.setting_pages.defer("text", "terms")
    return sorted(map(summary, rows), key=lambda each: each.title.casefold())


def find(member: Member, page_id: str) -> SettingPage:
    if found := member.campaign.setting_pages.filter(pk=page_id).first():
        return found
    raise Missing("page")


def versions(row: SettingPage, after: str | None, limit: int) -> Page[PageRevision]:
    def shown(each: PageVersion) -> PageRevision:
        return PageRevision(
            each.version, each.title, each.text, each.author.username if each.author else None, each.at
        )

    before = None if after is None else _version_number(after)
    return page(row.versions.select_related("author"), shown, before, limit, "-version")


def version(row: SettingPage, number: str) -> PageVersion:
    if found := row.versions.filter(version=_version_number(number)).first():
        return found
    raise Missing("version")


def _version_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise Malformed("That is not the number of a version.")
    return int(text)


def add(member: Member, text: PageText) -> SettingPage:
    with papers.writing_papers(member):
        if member.campaign.setting_pages.count() >= MOST_PAGES:
            raise papers.full(f"A campaign holds {MOST_PAGES} setting pages. Add to one, or delete one.")
        return _store(member, SettingPage(campaign=member.campaign, author=member.user), text)


def edit(member: Member, page_id: str, change: PageEdit) -> SettingPage:
    with papers.writing_papers(member):
        row = find(member, page_id)
        if (row.title, row.text) == (change.title, change.text):
            return row
        papers.must_be_current(row.version, change.version)
        if row.version >= MOST_VERSIONS:
            raise papers.full(f"A page keeps {MOST_VERSIONS} versions. Go on in a new page.")
        return _store(member, row, change)


def _store(member: Member, row: SettingPage, text: PageText) -> SettingPage:
    kept = PageVersion.objects.filter(page__campaign=member.campaign)
    if kept.aggregate(used=Sum(Length("text"), default=0))["used"] + len(text.text) > MOST_CHARACTERS:
        raise papers.full(
            f"A campaign's setting pages hold {MOST_CHARACTERS:,} characters, with their earlier versions. "
            "To make room, keep a copy of a much-edited page, delete it, and add it again."
        )
    row.title, row.text = text.title, text.text
    papers.save(row, text.title, text.text)
    row.versions.create(
        version=row.version, title=row.title, text=row.text, author=member.user, at=row.updated
    )
    return row
