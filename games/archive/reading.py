"""Importing a campaign's archive, whole or not at all."""

from collections.abc import Iterator, Mapping

from django.db import transaction

from accounts.models import User
from accounts.services import make_stand_in
from characters.models import Character
from doors.ids import new_id
from games.archive import checks, dealing
from games.archive.format import CampaignArchive
from games.chronicle.archive import unpack
from games.models import Campaign
from games.rules import engine
from games.rules.state import Table
from games.services import campaigns, invitations
from games.services.table import RNG, TABLE, change, draw_seating
from play.models import Entry, Log, Reader
from play.writes import open_log

_ANNOUNCEMENT = "The campaign is imported from an archive. Every hidden card is dealt again."


def import_campaign(user: User, archive: CampaignArchive) -> Campaign:
    """The user is its host. Each other player's seat gets an invitation."""
    engine.new_table(archive.ruleset, archive.house_rules)
    checks.check_names(archive)
    checks.check_events(archive)
    checks.check_papers(archive)
    new_ids = {character.id: new_id() for character in archive.characters}
    table = dealing.table_of(archive, new_ids, RNG)
    table.seats[table.host].name = user.username
    with transaction.atomic():
        campaigns.CAMPAIGNS.claim(user)
        log = open_log(TABLE, table)
        Log.objects.filter(pk=log.pk).update(version=archive.version, last_event=len(archive.events))
        campaign = Campaign.objects.create(log=log, name=archive.name, ruleset=archive.ruleset, host=user)
        _seat_characters(log.pk, user, table, archive, new_ids)
        Entry.objects.bulk_create(_entries(log.pk, archive, new_ids), batch_size=1000)
        unpack(log.pk, archive.papers)
        change(log.pk, user, lambda play: play.announce("campaign_imported", _ANNOUNCEMENT))
        if engine.phase(table) == "seating":
            draw_seating.enqueue(campaign_id=log.pk)
        for number, seat in enumerate(table.seats):
            if seat.unclaimed:
                invitations.invite(user, log.pk, "player", 1, number)
    return campaign


def _seat_characters(
    campaign_id: str, host: User, table: Table, archive: CampaignArchive, new_ids: Mapping[str, str]
) -> None:
    """Those that nobody plays yet are kept as a vacant seat's are."""
    owners = {}
    for number, seat in enumerate(table.seats):
        if number == table.host or seat.stand_in or seat.character_id:
            owners[seat.character_id] = owner = host if number == table.host else make_stand_in()
        if number == table.host or seat.stand_in:
            Reader.objects.create(log_id=campaign_id, user=owner, seat=number)
    if former := set(new_ids.values()) - owners.keys():
        owners |= dict.fromkeys(former, make_stand_in())
    Character.objects.bulk_create(
        Character(
            id=new_ids[one.id],
            owner=owners[new_ids[one.id]],
            log_id=campaign_id,
            name=one.sheet.name,
            ruleset=one.sheet.ruleset,
            sheet=one.sheet.model_dump(mode="json"),
        )
        for one in archive.characters
    )


def _entries(campaign_id: str, archive: CampaignArchive, new_ids: Mapping[str, str]) -> Iterator[Entry]:
    for number, event in enumerate(archive.events, 1):
        fields, character = dict(vars(event)), None
        if "character" in event.facts:
            character = new_ids.get(str(event.facts["character"]))
            fields["facts"] = event.facts | {"character": character}
        yield Entry(log_id=campaign_id, number=number, character=character, **fields)
