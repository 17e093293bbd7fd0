"""Importing a campaign's archive, whole or not at all."""

from collections.abc import Iterator, Mapping

import msgspec
from django.db import connection

from accounts.models import User
from accounts.services import make_stand_in
from characters.models import Character
from doors import bulk, imports, wire
from doors.ids import new_id
from doors.writing import writing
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

_COLUMNS = (
    *("log_id", "number", "version", "at", "type", "channel", "seat"),
    *("text", "words", "cards", "facts", "character"),
)
_ANNOUNCEMENT = "The campaign is imported from an archive. Every hidden card is dealt again."


def import_campaign(user: User, archive: CampaignArchive) -> Campaign:
    """The user is its host. Each other player's seat gets an invitation."""
    engine.new_table(archive.ruleset, archive.house_rules)
    checks.check_names(archive)
    new_ids = {character.id: new_id() for character in archive.characters}
    events = list(_packed_events(archive, new_ids))
    checks.check_papers(archive)
    table = dealing.table_of(archive, new_ids, RNG)
    table.seats[table.host].name = user.username
    with writing():
        campaigns.CAMPAIGNS.claim(user)
        log = open_log(TABLE, table)
        Log.objects.filter(pk=log.pk).update(version=archive.version, last_event=len(archive.events))
        campaign = Campaign.objects.create(log=log, name=archive.name, ruleset=archive.ruleset, host=user)
        _seat_characters(log.pk, user, table, archive, new_ids)
        bulk.insert(Entry, _COLUMNS, ((log.pk, *row) for row in map(msgspec.msgpack.decode, events)))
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
    for batch in imports.batches(archive.characters):
        Character.objects.bulk_create(
            Character(
                id=new_ids[one.id],
                owner=owners[new_ids[one.id]],
                log_id=campaign_id,
                name=one.sheet.name,
                ruleset=one.sheet.ruleset,
                sheet=one.sheet.model_dump(mode="json"),
            )
            for one in batch
        )


def _packed_events(archive: CampaignArchive, new_ids: Mapping[str, str]) -> Iterator[bytes]:
    """Rows, made before the transaction to keep SQLite's one write lock short, and packed to stay small."""
    at, stamp, pack = None, "", msgspec.msgpack.Encoder().encode
    for number, event in enumerate(checks.checked_events(archive), 1):
        if event.at != at:
            at, stamp = event.at, str(connection.ops.adapt_datetimefield_value(event.at))
        facts, character = event.facts, None
        if "character" in facts:
            character = new_ids.get(str(facts["character"]))
            facts = facts | {"character": character}
        yield pack(
            (
                *(number, event.version, stamp, event.type, event.channel, event.seat, event.text),
                *(event.words, wire.encode(event.cards).decode(), wire.encode(facts).decode(), character),
            )
        )
