from collections.abc import Iterator

from accounts import personal
from accounts.models import User
from patterns.models import LedgerEntry
from patterns.services import libraries


@personal.files
def patterns(user: User) -> Iterator[personal.File]:
    yield "patterns.json", user.patterns.order_by("place").values("id", "body").iterator()
    entries = LedgerEntry.objects.filter(pattern__owner=user).order_by("pattern", "version")
    yield (
        "pattern-ledgers.json",
        entries.values("pattern", "version", "type", "text", "note", "chi", "yin", "yang", "at").iterator(),
    )
    yield "pattern-house-rules.json", [libraries.library(user, None).rules]
