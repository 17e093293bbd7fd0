"""Trumping the Resolution: a vow turns a Quick Resolution into a Full one, about the answer to a prayer."""

from collections.abc import Iterator
from typing import Literal

from characters.rules.sheet import Concession, Motivation, Vow
from doors.shapes import Line
from games.rules import piles, sheets
from games.rules.offers import CardPlay, Offer, card_offer
from games.rules.play import Play
from games.rules.resolution.call import call_again
from games.rules.resolution.payment import GREATEST_CONCESSION, is_fatal
from games.rules.resolution.record import Resolution, resolution
from games.rules.session.rounds import tell_of_play
from games.rules.state import Table
from games.rules.turns.change import unused
from games.rules.turns.changes import raised


class TrumpResolution(CardPlay):
    """Bypass the challenges with a trump and a vow. A Full Resolution then settles how heaven answers."""

    type: Literal["trump_resolution"] = "trump_resolution"
    rule = "quick-resolution"
    vow: Line
    """The great service that the character promises."""
    kept_as: Literal["next_scene", "concessions", "motivation"]
    """A claim on their next scene, a Long-Term Concession of 3 points, or a Motivation from the pool."""


def offers(table: Table, action: Resolution, seat: int) -> Iterator[Offer]:
    sheet = table.seats[seat].sheet
    trumps = [card for card in piles.joined(action.own_piles(table, seat)) if card.is_trump]
    forms = ["next_scene"]
    forms += [] if is_fatal(table.seats[seat], GREATEST_CONCESSION) else ["concessions"]
    forms += ["motivation"] if sheet.motivation_pool else []
    for offer in card_offer(
        table, TrumpResolution, "Trump the Resolution with a vow", _trump, trumps, kept_as=forms
    ):
        offer.example = {
            "vow": unused(sheet.bought_off, *(motivation.name for motivation in sheet.motivations))
        }
        yield offer


def _trump(play: Play, move: TrumpResolution) -> None:
    action, sheet = resolution(play.table), play.mover.sheet
    piles.spend(play, move.card, *action.own_piles(play.table, play.seat))
    tell_of_play(play, move, "trumping", " to trump the Resolution")
    if move.kept_as == "motivation":
        sheet = raised(play, sheet, Motivation(name=move.vow))
    elif move.kept_as == "concessions":
        debt = Concession(name=move.vow, points=GREATEST_CONCESSION)
        sheet = sheets.revised(play, sheet, concessions=[*sheet.concessions, debt])
    sheet = sheets.revised(play, sheet, vows=[*sheet.vows, Vow(name=move.vow, kept_as=move.kept_as)])
    text = f"{sheet.name} makes a vow, kept as: {move.kept_as.replace('_', ' ')}."
    sheets.write(play, play.seat, sheet, "vow_made", text, move.vow)
    call_again(play)
    action.trumped, action.stakes_type, action.kind = True, "challenge", "full"
