from accounts.models import User
from doors.operations import operation
from doors.pages import PAGE_SIZE, After, Limit, Page
from play.inbox import Waiting, waiting_for


@operation("GET", "/inbox")
def inbox(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[Waiting]:
    """The games in which it is the caller's move."""
    return waiting_for(user, after, limit)
