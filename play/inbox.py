"""What is waiting for a user, in one query and one more for each kind of game."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Value

from accounts.models import User
from doors.pages import Page, page
from play.kinds import KINDS
from play.models import Log


@dataclass(slots=True)
class Waiting:
    """A game in which it is the caller's move."""

    kind: str
    """`campaign` or `journal`."""
    id: str
    title: str
    prompt: str
    version: int
    since: datetime


def is_awaited(seat: int | None, waiting: int) -> bool:
    return seat is not None and bool(waiting >> seat & 1)


def waiting_for(user: User, after: str | None, limit: int) -> Page[Waiting]:
    my_bit = F("waiting").bitand(Value(1).bitleftshift(F("readers__seat")))  # type: ignore[arg-type]
    logs = Log.objects.visible_to(user).alias(my_bit=my_bit).filter(my_bit__gt=0).defer("snapshot")
    found = page(
        logs, lambda log: Waiting(log.kind, log.id, "", log.prompt, log.version, log.updated), after, limit
    )
    for name, kind in KINDS.items():
        if of_kind := [item for item in found.results if item.kind == name]:
            titles = kind.titles([item.id for item in of_kind])
            for item in of_kind:
                item.title = titles.get(item.id, "")
    return found
