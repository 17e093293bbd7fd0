import time
from datetime import timedelta

from django.db import connection

from doors.writing import writing
from patterns import search
from patterns.models import Library, StoredPattern
from play.outbox.jobs import EXPORTS, job

WORDS_AT_ONCE = 10_000
SECONDS_AT_ONCE = 5
SQLITE_POLLS_EVERY = 0.1


@job(EXPORTS, attempts=None, lease=timedelta(minutes=5))
def index_patterns(pattern_ids: list[str]) -> None:
    """Adds the words that an import left out of the index. After a while, it goes to the back of the lane."""
    began = time.monotonic()
    for done, pattern_id in enumerate(pattern_ids):
        if done and time.monotonic() - began > SECONDS_AT_ONCE:
            with writing():
                index_patterns.enqueue(pattern_ids=pattern_ids[done:])
            return
        while not _index(pattern_id):
            pass


def _index(pattern_id: str) -> bool:
    """False if the Pattern was changed meanwhile, so that its words must be read again."""
    row = StoredPattern.objects.filter(pk=pattern_id)
    if (seen := row.first()) is None:
        return True
    words = sorted(search.inner_words(seen.parsed))
    for first in range(0, len(words), WORDS_AT_ONCE):
        began = time.monotonic()
        with writing():
            library = Library.objects.select_for_update().filter(pk=seen.owner_id).first()
            if library is None or not row.filter(version=seen.version).exists():
                return False
            search.reindex(library, [(seen.place, set(), set(words[first : first + WORDS_AT_ONCE]))])
        if connection.vendor == "sqlite":  # It has no queue, so other writers need a gap.
            time.sleep(min(SQLITE_POLLS_EVERY, time.monotonic() - began))
    return True
