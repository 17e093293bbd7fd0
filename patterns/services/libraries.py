"""Libraries and their house rules."""

from accounts.models import User
from doors import prepared
from doors.problems import Forbidden, Stale
from doors.writing import writing
from patterns.models import Library
from patterns.rules.house_rules import BY_THE_BOOK, PatternRules
from patterns.services.campaigns import visible_campaign

_HOUSE_RULES = "SELECT CAST(house_rules AS TEXT) FROM patterns_library WHERE id = %s AND version > 0"


def library_id(user: User, campaign_id: str | None) -> str:
    return visible_campaign(user, campaign_id).id if campaign_id else user.pk


def library(user: User, campaign_id: str | None) -> Library:
    """One that nothing was ever put in has no row."""
    wanted = library_id(user, campaign_id)
    return Library.objects.filter(pk=wanted).first() or Library(pk=wanted)


def rules_of(library_ids: set[str]) -> dict[str, PatternRules]:
    changed = Library.objects.filter(pk__in=library_ids, version__gt=0).values_list("pk", "house_rules")
    return dict.fromkeys(library_ids, BY_THE_BOOK) | {pk: PatternRules.model_validate(r) for pk, r in changed}


def rules_for(user: User, campaign_id: str | None) -> PatternRules:
    """A quote's one query. The ORM would take twice as long over it as the pricing does."""
    row = prepared.fetch_one(_HOUSE_RULES, [library_id(user, campaign_id)])
    return PatternRules.model_validate_json(row[0]) if row else BY_THE_BOOK


def lock_own(user_id: str) -> Library:
    """To avoid deadlock, locks are taken in one order: a user's library, campaigns' by id, then a Pattern."""
    return Library.objects.select_for_update().get_or_create(pk=user_id, defaults={"user_id": user_id})[0]


def lock_shared(campaign_id: str) -> Library:
    return Library.objects.select_for_update().get_or_create(
        pk=campaign_id, defaults={"campaign_id": campaign_id}
    )[0]


def set_rules(
    user: User, campaign_id: str | None, rules: PatternRules, expected_version: int | None = None
) -> Library:
    if campaign_id and visible_campaign(user, campaign_id).referee_id != user.pk:
        raise Forbidden("Only the campaign's host, as its Referee, can change its house rules.")
    with writing():
        locked = lock_shared(campaign_id) if campaign_id else lock_own(user.pk)
        if expected_version not in (None, locked.version):
            raise Stale("The house rules have been changed since you saw them. Look at them again first.")
        locked.house_rules, locked.version = rules.model_dump(mode="json"), locked.version + 1
        locked.save()
    return locked
