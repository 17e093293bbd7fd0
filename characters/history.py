"""How play has changed a sheet: the events of its campaign that name the character."""

from accounts.models import User
from characters.models import Character
from doors.pages import Page, page
from play.models import Entry
from play.reading import LogEvent, Recorded, event_number, tell


def changes(user: User, character: Character, after: str | None, limit: int) -> Page[LogEvent]:
    """Newest first, and only as a spectator would read them."""
    entries = Entry.objects.filter(character=character.id, log=character.log_id, log__readers__user=user)
    before = None if after is None else event_number(after)
    return page(entries, lambda entry: tell(Recorded.of(entry), None), before, limit, "-number")
