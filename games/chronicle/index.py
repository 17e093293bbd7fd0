"""The index of a log. No move touches it: a reader brings it up to date first, and a chore keeps it close."""

from collections.abc import Collection, Iterator, Sequence

from django.db import connection
from django.db.models import Count, F, QuerySet

from doors import bulk
from doors.writing import writing
from games.chronicle import outline
from games.chronicle.models import Bookmark, Marker, Posting, Shelved
from games.models import Campaign
from play.bitmaps import Bitmaps
from play.models import Entry

EVENTS_AT_ONCE = 500
LONG_BACKLOG = 5000

_WORDS = Bitmaps(Posting, "campaign_id")


def catch_up(campaign: Campaign) -> Bookmark:
    """It costs no query when nothing is new. Each batch commits alone, so that moves pass between them."""
    bookmark: Bookmark | None = getattr(campaign, "bookmark", None)
    is_long = campaign.log.last_event - (bookmark.through if bookmark else 0) > LONG_BACKLOG
    if is_long:
        _analyse("play_entry")
    while bookmark is None or bookmark.through < campaign.log.last_event:
        with writing():
            bookmark = _locked(campaign.pk)
            _read_on(bookmark, min(bookmark.through + EVENTS_AT_ONCE, campaign.log.last_event))
    if is_long:
        _analyse("chronicle_shelved, chronicle_posting, chronicle_marker")
    campaign.bookmark = bookmark
    return bookmark


def _analyse(tables: str) -> None:
    """Until Postgres learns of an imported log's size, it sorts all of a shelf to find a page of it."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {tables}")


def shelf(campaign: Campaign, name: str) -> QuerySet[Shelved]:
    catch_up(campaign)
    return Shelved.objects.filter(campaign=campaign, shelf=name)


def holding(campaign: Campaign, words: Collection[str], before: int | None) -> Iterator[int]:
    """The events that hold every word, newest first."""
    catch_up(campaign)
    return _WORDS.places(campaign.pk, words, before)


def markers(campaign: Campaign) -> QuerySet[Marker]:
    catch_up(campaign)
    return Marker.objects.filter(campaign=campaign)


def refile(before: Entry, after: Entry) -> None:
    """Call it in the transaction that rewords an event."""
    _locked(before.log_id)
    if _remove(before):
        _add(after.log_id, [after])
    if after.type == outline.FRAMED:
        Marker.objects.filter(campaign=after.log_id, number=after.number).update(
            title=outline.title_of(after)
        )


def _locked(campaign_id: str) -> Bookmark:
    Bookmark.objects.bulk_create([Bookmark(campaign_id=campaign_id)], ignore_conflicts=True)
    return Bookmark.objects.select_for_update().get(campaign=campaign_id)


def _read_on(bookmark: Bookmark, through: int) -> None:
    if through <= bookmark.through:
        return
    campaign_id = bookmark.campaign_id
    log = Entry.objects.filter(log=campaign_id).defer("secret").order_by("number")
    entries = list(log.filter(number__gt=bookmark.through, number__lte=through))
    undone = {outline.count_in(entry, "version") for entry in entries if entry.type == outline.TAKEN_BACK}
    forgotten = _forget(log.filter(number__lte=bookmark.through), undone)
    entries = [entry for entry in entries if entry.version not in undone]
    _add(campaign_id, entries)
    _mark(campaign_id, entries)
    trumps = {
        outline.trump_shelf(card) for each in entries + forgotten for card in outline.trumps_played(each)
    }
    plays = Shelved.objects.filter(campaign=campaign_id, shelf__in=trumps).values_list("shelf")
    bookmark.trump_plays |= dict.fromkeys(trumps, 0) | dict(plays.annotate(plays=Count(F("number"))))
    bookmark.through = through
    bookmark.save()


def _forget(indexed: QuerySet[Entry], undone: set[int | None]) -> list[Entry]:
    """Takes out what was indexed before it was taken back."""
    versions = [version for version in undone if version is not None]
    if not versions:
        return []
    # Versions have no index, but they rise with the numbers, and what is taken back is near the end.
    earlier = indexed.filter(version__lt=min(versions)).values_list("number", flat=True).last()
    entries = list(indexed.filter(number__gt=earlier or 0, version__in=versions))
    for entry in entries:
        _remove(entry)
        Marker.objects.filter(campaign=entry.log_id, number=entry.number).delete()
    return entries


def _add(campaign_id: str, entries: Sequence[Entry]) -> None:
    rows = sorted((campaign_id, name, one.number) for one in entries for name in outline.shelves_of(one))
    bulk.insert(Shelved, ("campaign_id", "shelf", "number"), rows)
    _WORDS.change(campaign_id, ((entry.number, set(), outline.words_of(entry)) for entry in entries))


def _remove(entry: Entry) -> bool:
    """Says whether it was in the index."""
    _WORDS.change(entry.log_id, [(entry.number, outline.words_of(entry), set())])
    shelved = Shelved.objects.filter(campaign=entry.log_id, number=entry.number)
    return bool(shelved.filter(shelf__in=outline.shelves_of(entry)).delete()[0])


def _mark(campaign_id: str, entries: Sequence[Entry]) -> None:
    last = Marker.objects.filter(campaign=campaign_id).order_by("-number").first()
    made = []
    for entry in entries:
        if marker := outline.marker_at(entry, last):
            made.append(last := marker)
    Marker.objects.bulk_create(made)
