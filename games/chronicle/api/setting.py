from accounts.models import User
from doors.operations import operation
from doors.pages import PAGE_SIZE, After, Limit, Page
from doors.shapes import Id
from games.chronicle import papers, setting
from games.chronicle.access import member
from games.chronicle.setting import PageEdit, PageRevision, PageSummary, PageText, WrittenPage


@operation("GET", "/campaigns/{campaign}/pages")
def setting_pages(user: User, campaign: Id) -> list[PageSummary]:
    """The group's own pages about its world, by title."""
    return setting.contents(member(user, campaign))


@operation("POST", "/campaigns/{campaign}/pages", scope="play", status=201)
def add_setting_page(user: User, campaign: Id, body: PageText) -> WrittenPage:
    """Start a setting page."""
    return setting.written(setting.add(member(user, campaign), body))


@operation("GET", "/campaigns/{campaign}/pages/{page}")
def setting_page(user: User, campaign: Id, page: Id) -> WrittenPage:
    """A setting page, as Markdown and as HTML."""
    return setting.written(setting.find(member(user, campaign), page))


@operation("PUT", "/campaigns/{campaign}/pages/{page}", scope="play")
def edit_setting_page(user: User, campaign: Id, page: Id, body: PageEdit) -> WrittenPage:
    """Save a new version of a page. An edit from an old `version` is refused."""
    return setting.written(setting.edit(member(user, campaign), page, body))


@operation("DELETE", "/campaigns/{campaign}/pages/{page}")
def delete_setting_page(user: User, campaign: Id, page: Id) -> None:
    """Delete a page and its versions, as the host or as the player who started it."""
    player = member(user, campaign)
    papers.delete(player, setting.find(player, page))


@operation("GET", "/campaigns/{campaign}/pages/{page}/versions")
def setting_page_versions(
    user: User, campaign: Id, page: Id, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[PageRevision]:
    """Every version of a page, newest first."""
    return setting.versions(setting.find(member(user, campaign), page), after, limit)
