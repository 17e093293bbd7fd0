from django.db import transaction
from django.db.models import F

from accounts.models import User
from accounts.quotas import Quota
from characters.models import Character, Characters
from characters.rules.rulesets import rules_of
from characters.rules.sheet import Sheet
from doors.prepared import fetch_one
from doors.problems import Forbidden, Missing, Refusal, Stale

CHARACTERS = Quota("characters", 1000, lambda user: user.characters.count())

# A character that is already at the table. Through the ORM, it would double the cost of the move.
_STORE = """
    INSERT INTO characters_character AS kept (id, owner_id, log_id, name, ruleset, sheet, version)
    VALUES (%s, %s, %s, %s, %s, %s, 1)
    ON CONFLICT (id) DO UPDATE
    SET owner_id = excluded.owner_id, log_id = excluded.log_id, name = excluded.name,
        ruleset = excluded.ruleset, sheet = excluded.sheet, version = kept.version + 1
    WHERE COALESCE(kept.log_id = excluded.log_id, TRUE)
    RETURNING 1
"""


def visible_character(user: User, character_id: str) -> Character:
    found = Character.objects.visible_to(user).filter(pk=character_id).first()
    if found is None:
        raise Missing("character")
    return found


def own_character(user: User, character_id: str) -> Character:
    found = visible_character(user, character_id)
    if found.owner_id != user.pk:
        raise Forbidden("This character belongs to another player.")
    return found


def _columns(sheet: Sheet) -> dict[str, object]:
    return {"name": sheet.name, "ruleset": rules_of(sheet).slug, "sheet": sheet.model_dump(mode="json")}


@transaction.atomic
def create_character(user: User, sheet: Sheet) -> Character:
    """A draft is stored whatever its problems. They only keep it from a seat."""
    CHARACTERS.claim(user)
    return Character.objects.create(owner=user, **_columns(sheet))


def editable_character(user: User, character_id: str) -> Character:
    found = own_character(user, character_id)
    if found.log_id:
        raise Refusal(
            "character_in_play",
            f"{found.name} is in a campaign, where a sheet changes only through play. "
            "Ask the host to correct it, or make a copy.",
            rule="star-moon-cross/change",
        )
    return found


def _locked(user: User, character_id: str, expected_version: int | None) -> Characters:
    row = Character.objects.filter(pk=character_id, owner=user)
    row.select_for_update().values_list("pk").first()
    found = editable_character(user, character_id)
    if expected_version not in (None, found.version):
        raise Stale(
            f"You saw version {expected_version} of {found.name}, who has been changed since and is at "
            f"version {found.version}. Look at that one before you replace it."
        )
    return row


@transaction.atomic
def replace_sheet(
    user: User, character_id: str, sheet: Sheet, expected_version: int | None = None
) -> Character:
    row = _locked(user, character_id, expected_version)
    row.update(version=F("version") + 1, **_columns(sheet))
    return row.get()


@transaction.atomic
def delete_character(user: User, character_id: str, expected_version: int | None = None) -> None:
    _locked(user, character_id, expected_version).delete()


def store_sheet(character_id: str, owner_id: str, log_id: str | None, sheet: Sheet) -> None:
    """For a table to call inside a move's transaction. With no log, the character leaves the table."""
    row = (character_id, owner_id, log_id, sheet.name, rules_of(sheet).slug, sheet.model_dump_json())
    if not fetch_one(_STORE, row):
        raise Refusal(
            "character_in_play",
            f"{sheet.name} is in another campaign. Choose another character, or make a copy.",
            rule="star-moon-cross/table",
        )
