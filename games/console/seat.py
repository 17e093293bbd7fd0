"""Choosing the character for one's seat."""

from django.http import HttpResponse
from django.shortcuts import render

from characters.console.links import new_character
from characters.rules.ready_made import READY_MADE
from characters.rules.rulesets import rules_of
from characters.rules.sheet import Sheet
from characters.services import create_character
from doors.problems import Missing
from doors.shapes import Id, Shape
from games.console.frame import frame, table_address
from games.services import campaigns
from games.services import table as tables
from play import storage
from play.console.forms import ShapeForm
from play.console.site import Visit, console
from tarot.cards import Suit

OWN_SHOWN = 100


class Choice(Shape):
    character: Id | None = None
    ready_made: int | None = None


@console.page("campaigns/<campaign_id>/character/", "seat")
def choose_character(request: Visit, campaign_id: str) -> HttpResponse:
    user = request.user
    campaign = campaigns.visible(user, campaign_id)
    ready_made = dict(enumerate(READY_MADE[campaign.ruleset]))

    def sit(choice: Choice) -> str:
        if choice.ready_made in ready_made:
            character = create_character(user, ready_made[choice.ready_made]).pk
        elif choice.character:
            character = choice.character
        else:
            raise Missing("character")
        campaigns.seat_character(user, campaign_id, character)
        return table_address(campaign_id)

    form = ShapeForm(Choice, request)
    if done := form.submit(sit):
        return done
    table = storage.load(tables.TABLE, campaign_id, user.pk).state
    taken = {seat.character_name for seat in table.seats}
    context = frame(request, campaign) | {
        "form": form,
        "builder": new_character(campaign.ruleset, table.house_rules.starting_numbers, request.path),
        "own": user.characters.filter(ruleset=campaign.ruleset, log=None).order_by("-pk")[:OWN_SHOWN],
        "ready_made": [
            (n, sheet, _ratings(sheet)) for n, sheet in ready_made.items() if sheet.name not in taken
        ],
    }
    return render(request, "games/seat.html", context, status=form.status)


def _ratings(sheet: Sheet) -> list[tuple[str, Suit, int]]:
    return [(name, suit, sheet.attributes.of(suit)) for suit, name in rules_of(sheet).attribute_names.items()]
