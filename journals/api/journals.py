from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse

from accounts.models import User
from doors.operations import Call, operation
from doors.pages import PAGE_SIZE, After, Limit, Page
from doors.shapes import Id
from journals.rules.moves import JournalMove
from journals.rules.story import KnightStory
from journals.rules.views import JournalView
from journals.services import archives, quests
from journals.services import journals as services
from journals.services.archives import JournalArchive
from journals.services.journals import QUEST, JournalSummary, NewJournal
from play import reading
from play.exports import services as exports
from play.exports.services import ExportView, NewExport
from play.reading import AfterEvent, LogEvent


@dataclass(slots=True)
class JournalLink:
    """Whoever has it can read the story."""

    link: str
    """The secret, for `GET /shared-journals/{link}`."""
    url: str
    """A page to read it on. It is a path, if the server does not know its own address."""

    @classmethod
    def of(cls, link: str) -> "JournalLink":
        return cls(link, settings.PUBLIC_URL + reverse("console:shared_journal", args=[link]))


@operation("POST", "/journals", status=201)
def create_journal(user: User, body: NewJournal) -> JournalView:
    """Begin a quest of Chalice."""
    return services.create(user, body)


@operation("GET", "/journals")
def journals(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[JournalSummary]:
    """The caller's journals, newest first."""
    return services.listed(user, after, limit)


@operation("GET", "/journals/{journal}")
def journal(user: User, journal: Id) -> JournalView:
    """A journal, with its legal moves."""
    return services.look(user, journal)


@operation("DELETE", "/journals/{journal}")
def delete_journal(user: User, journal: Id) -> None:
    """Delete a journal, with its revisions and exports."""
    services.delete(user, journal)


@operation("POST", "/journals/{journal}/moves", scope="play", versioned=True)
def make_journal_move(user: User, call: Call, journal: Id, body: JournalMove) -> JournalView:
    """Make a move, and get the new view."""
    return quests.make_move(user, journal, body, call.expected_version)


@operation("GET", "/journals/{journal}/events")
def journal_events(
    user: User, journal: Id, after: AfterEvent = None, limit: Limit = PAGE_SIZE
) -> Page[LogEvent]:
    """The log, from its start."""
    return reading.events(reading.reader(QUEST.name, journal, user), after, limit)


@operation("POST", "/journals/{journal}/exports", scope="play", status=201)
def export_journal(user: User, journal: Id, body: NewExport) -> ExportView:
    """Ask for the book or the archive. Follow it with `GET /exports/{export}`."""
    return exports.start(user, QUEST.name, journal, body.format)


@operation("POST", "/journals/import", status=201)
def import_journal(user: User, body: JournalArchive) -> JournalView:
    """Make a new journal from a `json` export. An unfinished quest goes on where it stopped."""
    return archives.restore(user, body)


@operation("POST", "/journals/{journal}/link", status=201)
def share_journal(user: User, journal: Id) -> JournalLink:
    """Make a read-only link, or get the one that the journal has."""
    return JournalLink.of(services.share(user, journal))


@operation("GET", "/journals/{journal}/link", scope="manage")
def journal_link(user: User, journal: Id) -> JournalLink:
    """The journal's read-only link, if it has one."""
    return JournalLink.of(services.link_of(user, journal))


@operation("DELETE", "/journals/{journal}/link")
def revoke_journal_link(user: User, journal: Id) -> None:
    """Revoke the link. The next one is different."""
    services.revoke(user, journal)


@operation("GET", "/shared-journals/{link}")
def shared_journal(link: Id) -> KnightStory:
    """The story behind a link, with no drafts, revisions or safety notes."""
    return services.shared(link)
