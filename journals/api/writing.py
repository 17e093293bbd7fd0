from accounts.models import User
from doors.operations import operation
from doors.pages import PAGE_SIZE, After, Limit, Page
from doors.shapes import Id
from journals.rules.state import EntryId
from journals.rules.views import JournalView
from journals.services import drafts, quests
from journals.services.drafts import DraftView, NewDraft, RevisionView
from journals.services.quests import EntryEdit, JournalTitle, TraitName


@operation("PUT", "/journals/{journal}/drafts/{entry}", scope="play")
def save_journal_draft(user: User, journal: Id, entry: EntryId, body: NewDraft) -> DraftView:
    """Save what is being typed. It does not change the journal's version."""
    return drafts.save(user, journal, entry, body)


@operation("GET", "/journals/{journal}/drafts")
def journal_drafts(user: User, journal: Id) -> list[DraftView]:
    """The drafts. Each lasts until its entry is next written."""
    return drafts.drafts(user, journal)


@operation("PUT", "/journals/{journal}/entries/{entry}", scope="play")
def edit_journal_entry(user: User, journal: Id, entry: EntryId, body: EntryEdit) -> JournalView:
    """Rewrite an entry. On a stale revision it is refused, and the text is kept among the revisions."""
    return quests.edit(user, journal, entry, body)


@operation("GET", "/journals/{journal}/entries/{entry}/revisions")
def journal_revisions(
    user: User, journal: Id, entry: EntryId, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[RevisionView]:
    """Every version of an entry, newest first."""
    return drafts.revisions(user, journal, entry, after, limit)


@operation("PATCH", "/journals/{journal}", scope="play")
def retitle_journal(user: User, journal: Id, body: JournalTitle) -> JournalView:
    """Change a journal's title."""
    return quests.retitle(user, journal, body.title)


@operation("PATCH", "/journals/{journal}/traits/{trait}", scope="play")
def reword_journal_trait(user: User, journal: Id, trait: Id, body: TraitName) -> JournalView:
    """Mend the wording of a Passion, a Binding or the knight's name."""
    return quests.reword(user, journal, trait, body.name)
