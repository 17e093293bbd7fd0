"""Every write to a stored Pattern."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from accounts.models import User
from accounts.quotas import Quota
from characters.services import visible_character
from doors import bulk
from doors.problems import Conflict, Forbidden, Missing, Refusal, Stale
from doors.writing import writing
from patterns import search
from patterns.models import LedgerEntry, Library, StoredPattern
from patterns.rules import ledger
from patterns.rules.pattern import LEDGER_FIELDS, Pattern
from patterns.services import arriving
from patterns.services.campaigns import visible_campaign
from patterns.services.libraries import lock_own, lock_shared
from patterns.tasks import index_patterns
from play.models import Reader

OPENING = "Opening balance."
MOST_PATTERNS = 200_000
PATTERNS = Quota(
    "patterns",
    MOST_PATTERNS,
    lambda user: sum(Library.objects.filter(user=user).values_list("size", flat=True)),
)


def visible_pattern(user: User, pattern_id: str) -> StoredPattern:
    found = StoredPattern.objects.visible_to(user).select_related("holder").filter(pk=pattern_id).first()
    if found is None:
        raise Missing("Pattern")
    return found


def own_pattern(user: User, pattern_id: str) -> StoredPattern:
    found = visible_pattern(user, pattern_id)
    if found.owner_id != user.pk:
        raise Forbidden("This Pattern belongs to someone else. Make a copy of your own.")
    return found


def may_charge(user: User, stored: StoredPattern) -> bool:
    return user.pk in (stored.owner_id, stored.holder and stored.holder.owner_id)


def _entry(user: User, stored: StoredPattern, kind: str, text: str, note: str = "") -> LedgerEntry:
    held = stored.parsed
    return LedgerEntry(
        pattern=stored,
        version=stored.version,
        user=user,
        type=kind,
        text=text,
        note=note,
        chi=held.stored_chi,
        yin=held.stored_yin,
        yang=held.stored_yang,
    )


def _write(stored: StoredPattern, pattern: Pattern) -> StoredPattern:
    stored.name, stored.body, stored.parsed = pattern.name, pattern.model_dump(mode="json"), pattern
    return stored


def _take_places(library: Library, number: int) -> range:
    if library.size + number > MOST_PATTERNS:
        raise Conflict(
            f"A library holds at most {MOST_PATTERNS:,} Patterns. Delete some first.",
            code="too_many_patterns",
        )
    library.size += number
    library.next_place += number
    library.save(update_fields=["size", "next_place"])
    return range(library.next_place - number, library.next_place)


def _vacate(library: Library, place: int, pattern: Pattern) -> None:
    search.reindex(library, [(place, search.terms_of(pattern), set())])
    library.size -= 1
    library.save(update_fields=["size"])


def _admit(user: User, terms: Sequence[set[str]]) -> range:
    """Gives new Patterns their places in the user's library, and indexes each by its terms."""
    PATTERNS.claim(user, len(terms))
    library = lock_own(user.pk)
    places = _take_places(library, len(terms))
    search.reindex(library, ((place, set(), each) for place, each in zip(places, terms, strict=True)))
    return places


def create(user: User, patterns: Sequence[Pattern]) -> list[StoredPattern]:
    """All or none. A draft is stored whatever its problems."""
    terms = [search.terms_of(pattern) for pattern in patterns]
    with writing():
        places = _admit(user, terms)
        made = StoredPattern.objects.bulk_create(
            _write(StoredPattern(owner=user, place=place), pattern)
            for place, pattern in zip(places, patterns, strict=True)
        )
        LedgerEntry.objects.bulk_create(
            _entry(user, stored, "open", OPENING) for stored in made if stored.parsed.stored_halves
        )
    return made


def create_from_file(user: User, patterns: Sequence[Pattern]) -> list[str]:
    """All or none. It gives their ids. The slow work is done before the transaction, or left to a job."""
    arrivals = arriving.prepared(patterns)
    with writing():
        placed = zip(_admit(user, [one.terms for one in arrivals]), arrivals, strict=True)
        bulk.insert(
            StoredPattern,
            ("id", "owner_id", "place", "name", "body", "version"),
            ((one.id, user.pk, place, one.name, one.body, 1) for place, one in placed),
        )
        LedgerEntry.objects.bulk_create(
            LedgerEntry(pattern_id=one.id, version=1, user=user, type="open", text=OPENING, **one.balance)
            for one in arrivals
            if any(one.balance.values())
        )
        if waiting := [one.id for one in arrivals if not one.is_indexed]:
            index_patterns.enqueue(pattern_ids=waiting)
    return [one.id for one in arrivals]


def template_of(pattern: Pattern) -> Pattern:
    """The design alone: a copy holds none of the original's Chi."""
    return Pattern.model_validate(pattern.model_dump(exclude=set(LEDGER_FIELDS)))


def copy(user: User, pattern_id: str, name: str | None = None) -> StoredPattern:
    template = template_of(visible_pattern(user, pattern_id).parsed)
    return create(user, [template.model_copy(update={"name": name or template.name})])[0]


@contextmanager
def _locked(
    seen: StoredPattern, expected_version: int | None, joining: str | None = None
) -> Iterator[tuple[StoredPattern, dict[str, Library]]]:
    """Every write to a Pattern holds its owner's library, so what is read here stays true."""
    with writing():
        libraries = {seen.owner_id: lock_own(seen.owner_id)}
        row = StoredPattern.objects.filter(pk=seen.pk)
        for campaign_id in sorted(filter(None, {joining, *row.values_list("campaign", flat=True)})):
            libraries[campaign_id] = lock_shared(campaign_id)
        stored = row.select_for_update().first()
        if stored is None:
            raise Missing("Pattern")
        if expected_version not in (None, stored.version):
            raise Stale(
                f"You saw version {expected_version} of {stored.name}, which has been changed since and is "
                f"at version {stored.version}. Look at that one first."
            )
        stored.version += 1
        yield stored, libraries


def _rewrite(stored: StoredPattern, libraries: dict[str, Library], pattern: Pattern) -> None:
    before, after = search.terms_of(stored.parsed), search.terms_of(pattern)
    search.reindex(libraries[stored.owner_id], [(stored.place, before, after)])
    if stored.campaign_id and stored.shared_place is not None:
        search.reindex(libraries[stored.campaign_id], [(stored.shared_place, before, after)])
    _write(stored, pattern).save()


def replace(
    user: User, pattern_id: str, pattern: Pattern, expected_version: int | None = None
) -> StoredPattern:
    with _locked(own_pattern(user, pattern_id), expected_version) as (stored, libraries):
        kept = {field: getattr(stored.parsed, field) for field in LEDGER_FIELDS}
        for field, held in kept.items():
            if field in pattern.model_fields_set and getattr(pattern, field) != held:
                message = f"`{field}` changes only through the ledger. Leave it out, or send it as it stands."
                raise Refusal("use_the_ledger", message, rule=ledger.RULE)
        _rewrite(stored, libraries, pattern.model_copy(update=kept))
    return stored


def record(
    user: User, pattern_id: str, change: ledger.ChiChange, expected_version: int | None = None
) -> StoredPattern:
    with _locked(visible_pattern(user, pattern_id), expected_version) as (stored, libraries):
        if not may_charge(user, stored):
            raise Forbidden(
                "Only a Pattern's owner, or the player whose character holds it, can use its Chi."
            )
        changed = ledger.apply(stored.parsed, change)
        _rewrite(stored, libraries, changed.pattern)
        _entry(user, stored, change.type, " ".join(changed.told), change.note).save(force_insert=True)
    return stored


def _unshare(stored: StoredPattern, libraries: dict[str, Library]) -> None:
    if stored.campaign_id and stored.shared_place is not None:
        _vacate(libraries[stored.campaign_id], stored.shared_place, stored.parsed)
    stored.campaign_id = stored.shared_place = None


def share(user: User, pattern_id: str, campaign_id: str | None) -> StoredPattern:
    """With no campaign, takes it back. A campaign's Referee may also remove what others have shared."""
    seen = visible_pattern(user, pattern_id)
    with _locked(seen, None, campaign_id and visible_campaign(user, campaign_id).id) as (stored, libraries):
        if stored.owner_id != user.pk and (campaign_id or not _referees(user, stored)):
            raise Forbidden(
                "Only a Pattern's owner can share it, and only they or the host can take it back."
            )
        if campaign_id and not _takes_part(user, campaign_id):
            raise Forbidden("A spectator cannot share a Pattern with the campaign.")
        _unshare(stored, libraries)
        if campaign_id:
            place = _take_places(libraries[campaign_id], 1)[0]
            search.reindex(libraries[campaign_id], [(place, set(), search.terms_of(stored.parsed))])
            stored.campaign_id, stored.shared_place = campaign_id, place
        stored.save()
    return stored


def _referees(user: User, stored: StoredPattern) -> bool:
    is_member = Reader.objects.filter(user=user, log=stored.campaign_id).exists()
    return is_member and visible_campaign(user, stored.campaign_id or "").referee_id == user.pk


def _takes_part(user: User, campaign_id: str) -> bool:
    seated = Reader.objects.filter(user=user, log=campaign_id, seat__isnull=False)
    return seated.exists() or visible_campaign(user, campaign_id).referee_id == user.pk


def give(user: User, pattern_id: str, character_id: str | None) -> StoredPattern:
    """With no character, takes it back. The holder's player may hand it back too."""
    with _locked(visible_pattern(user, pattern_id), None) as (stored, _):
        if stored.owner_id != user.pk and (character_id or not may_charge(user, stored)):
            raise Forbidden("Only a Pattern's owner can give it to a character.")
        stored.holder = visible_character(user, character_id) if character_id else None
        if (
            (holder := stored.holder)
            and holder.owner_id != user.pk
            and not _takes_part(user, holder.log_id or "")
        ):
            raise Forbidden("A spectator cannot give a Pattern to a player's character.")
        stored.save()
    return stored


def delete(user: User, pattern_id: str, expected_version: int | None = None) -> None:
    with _locked(own_pattern(user, pattern_id), expected_version) as (stored, libraries):
        _unshare(stored, libraries)
        _vacate(libraries[stored.owner_id], stored.place, stored.parsed)
        stored.delete()


def withdraw_all(instance: User, **signal: object) -> None:
    """A deleted account's Patterns go with it, so they must leave its campaigns' indexes."""
    for seen in instance.patterns.filter(campaign__isnull=False):
        with _locked(seen, None) as (stored, libraries):
            _unshare(stored, libraries)
            stored.save()
