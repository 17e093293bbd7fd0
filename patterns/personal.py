from collections.abc import Iterator

from accounts import personal
from accounts.models import User
from doors import bulk
from patterns.models import LedgerEntry
from patterns.services import libraries


@personal.files
def patterns(user: User) -> Iterator[personal.File]:
    rows = bulk.read(user.patterns.values("id", "body", "place"), "place", at_once=25)
    yield "patterns.json", ({"id": row["id"], "body": row["body"]} for row in rows)
    entries = LedgerEntry.objects.filter(pattern__owner=user)
    yield (
        "pattern-ledgers.json",
        bulk.read(
            entries.values("pattern", "version", "type", "text", "note", "chi", "yin", "yang", "at"),
            "pattern",
            "version",
            at_once=5000,
        ),
    )
    yield "pattern-house-rules.json", [libraries.library(user, None).rules]
