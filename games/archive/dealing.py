"""The table that an archive describes, with every hidden card dealt again."""

import re
from collections import Counter
from collections.abc import Mapping
from random import Random

import msgspec

from characters.rules.sheet import Sheet
from games.archive import checks
from games.archive.checks import broken
from games.archive.format import ArchivedSeat, ArchivedTable, CampaignArchive
from games.archive.writing import PLAIN_SEAT_FIELDS, PLAIN_TABLE_FIELDS
from games.rules import archived, engine, piles, sheets, snapshot
from games.rules.session.closing import Seating
from games.rules.state import Pace, Seat, Table
from tarot.cards import DECK, SHADOW_DECK

_DEALS = 200
"""A move already made may rest on a card in the hand, such as the trump for a Stretch."""


def table_of(archive: CampaignArchive, new_ids: Mapping[str, str], rng: Random) -> Table:
    given = archive.table
    checks.check_values(given)
    face_up = _face_up(archive, new_ids)
    checks.check_nesting(face_up.stack, bool(given.order))
    if isinstance(seating := face_up.top, Seating):
        seating.took_part = [new_ids[old] for old in seating.took_part if old in new_ids]
    for _ in range(_DEALS):
        table = snapshot.copy(face_up)
        try:
            _deal(table, given, rng)
            faults = archived.faults(table)
        except (
            ArithmeticError,
            AssertionError,
            LookupError,
            RuntimeError,
            TypeError,
            ValueError,
            AttributeError,
            StopIteration,
        ):
            raise broken("table.frames", "no play could have led here") from None
        if not faults:
            return table
    raise broken("table", f"it is not true that {faults[0]}")


def _face_up(archive: CampaignArchive, new_ids: Mapping[str, str]) -> Table:
    given = archive.table
    plain = msgspec.to_builtins(engine.new_table(archive.ruleset, archive.house_rules))
    plain |= given.model_dump(
        mode="json", include={*PLAIN_TABLE_FIELDS, "tarot", "shadow", "marks", "safety"}
    )
    plain |= {"stack": given.frames, "host": given.own_seat}
    try:
        table = snapshot.from_plain(plain)
    except msgspec.ValidationError as invalid:
        message, _, path = str(invalid).rpartition(" - at `$.stack")
        raise broken("table.frames" + re.sub(r"\[(\d+)]", r".\1", path.rstrip("`")), message[:200]) from None
    table.pace = Pace(given.deadline.minutes, given.deadline.then) if given.deadline else None
    seated = {seat.character for seat in given.seats}
    by_id = {character.id: character.sheet for character in archive.characters if character.id in seated}
    table.seats = [_seat(seat, by_id, new_ids) for seat in given.seats]
    table.seats[table.host].unclaimed = False
    table.imported, table.imported_session = True, bool(table.order)
    return table


def _seat(given: ArchivedSeat, by_id: Mapping[str, Sheet], new_ids: Mapping[str, str]) -> Seat:
    plain = given.model_dump(mode="json", include=set(PLAIN_SEAT_FIELDS))
    seat = msgspec.convert(plain | {"name": ""}, Seat)
    seat.stand_in = given.stand_in and not given.vacant
    seat.name, seat.unclaimed = "Stand-in" if seat.stand_in else "", not (given.stand_in or given.vacant)
    if given.character:
        seat.character_id = new_ids[given.character]
        sheets.put(seat, by_id[given.character])
    return seat


def _deal(table: Table, given: ArchivedTable, rng: Random) -> None:
    seen = Counter(table.kitty + table.tarot.discards + table.shadow.discards)
    seen.update(card for seat in table.seats for card in seat.held)
    seen.update(card for frame in table.stack for card in frame.cards())
    for name, deck, cards in (("tarot", table.tarot, DECK), ("shadow", table.shadow, SHADOW_DECK)):
        if extra := next((card for card in cards if seen[card] > deck.copies), None):
            raise broken(f"table.{name}", f"{extra} is in play more often than its {deck.copies} decks hold")
        deck.shoe = [card for card in cards for _ in range(deck.copies - seen[card])]
        rng.shuffle(deck.shoe)
    for number, (seat, counts) in enumerate(zip(table.seats, given.seats, strict=True)):
        shoe = piles.deck_of(table, number).shoe
        if counts.hand_count + counts.penalty_count > len(shoe):
            raise broken(f"table.seats.{number}", "it holds more cards than are left to deal")
        seat.hand = [shoe.pop() for _ in range(counts.hand_count)]
        seat.penalties = [shoe.pop() for _ in range(counts.penalty_count)]
