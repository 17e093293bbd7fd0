from accounts.models import User
from doors.operations import Call, operation
from doors.pages import PAGE_SIZE, After, Limit, Page
from doors.streams import Stream
from play.inbox import Waiting, waiting_for
from play.streams.everything import Everything, GameChange


@operation("GET", "/inbox")
def inbox(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[Waiting]:
    """The games in which it is the caller's move."""
    return waiting_for(user, after, limit)


@operation("GET", "/stream")
def my_stream(user: User, call: Call) -> Stream[GameChange]:
    """Every campaign and journal of the caller's, in one stream.

    It opens with where each game stands, so a client that was away sees what it has to fetch. Then it sends
    each change with its events, and each game that the caller joins or leaves.
    """
    return Everything(call)
