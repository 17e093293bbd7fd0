"""What the host can do about one seat."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from characters.rules.rulesets import rules_of
from characters.rules.sheet import OPTIONAL_PARTS, Sheet
from doors.problems import FieldError, Missing, Problem
from doors.shapes import Id, OptionalLine, Shape
from games.api import campaigns as api
from games.api.invitations import open_invitations
from games.console.frame import frame
from games.console.players import link_to
from games.console.settings import address, done
from games.services import campaigns, hosting, invitations, members
from games.services import table as tables
from play.console.forms import ShapeForm
from play.console.site import Visit, console

STAND_IN = "stand-in"


class Handing(Shape):
    to: Id


class Confirmation(Shape):
    member: str = ""


class Correction(Sheet):
    seen: int
    reason: OptionalLine = ""
    """Everyone reads it in the log, with what you changed."""


@console.page("campaigns/<campaign_id>/settings/seats/<int:number>/", "manage_seat")
def manage_seat(request: Visit, campaign_id: str, number: int) -> HttpResponse:
    user, back = request.user, address(campaign_id)
    context = frame(request, campaigns.hosted(user, campaign_id))
    view, everyone = tables.look(user, campaign_id), api.campaign(user, campaign_id).members
    if number >= len(view.seats):
        raise Missing("seat")
    seat = view.seats[number]
    takers = {one.user: one.username for one in everyone if one.seat is None}
    takers |= {} if seat.stand_in else {STAND_IN: "A stand-in"}

    def hand_over(given: Handing) -> str | None:
        members.hand_over(user, campaign_id, number, None if given.to == STAND_IN else given.to)
        return done(request, "The seat is handed over.", back)

    def pass_hosting(given: Confirmation) -> str | None:
        members.pass_hosting(user, campaign_id, given.member)
        return done(request, "You are no longer the host.", back)

    def remove(given: Confirmation) -> str | None:
        members.remove(user, campaign_id, given.member)
        return done(request, "The seat is vacant.", back)

    forms: dict[str, ShapeForm[Any]] = {
        "hand": ShapeForm(
            Handing,
            request,
            name="hand",
            choices={"to": list(takers)},
            names={"to": takers},
            labels={"to": "Hand it to"},
        ),
        **{
            name: ShapeForm(Confirmation, request, name=name, only=["member"])
            for name in ("invite", "host", "remove")
        },
    }
    if response := (
        forms["hand"].submit(hand_over)
        or forms["invite"].submit(lambda _: invitations.invite(user, campaign_id, "player", 1, number))
        or forms["host"].submit(pass_hosting)
        or forms["remove"].submit(remove)
    ):
        return response
    for form in forms.values():
        if form.problem:
            raise form.problem
    open_ones = open_invitations(user, campaign_id).results
    context |= {
        "seat": seat,
        "is_own": number == view.host,
        "holder": next((one for one in everyone if one.seat == number), None),
        "takers": takers,
        "forms": forms,
        "link": next((link_to(request, one.code) for one in open_ones if one.seat == number), None),
    }
    return render(request, "games/settings/seat.html", context)


@console.page("campaigns/<campaign_id>/settings/seats/<int:number>/sheet/", "correct_sheet")
def correct_sheet(request: Visit, campaign_id: str, number: int) -> HttpResponse:
    user = request.user
    context = frame(request, campaigns.hosted(user, campaign_id))
    character = hosting.seated_character(user, campaign_id, number)
    unasked = {"ruleset", *(part for part in OPTIONAL_PARTS if part not in rules_of(character.parsed).parts)}

    def save(given: Correction) -> str | None:
        asked = {name: getattr(given, name) for name in Sheet.model_fields if name not in unasked}
        try:
            sheet = character.parsed.model_copy(update=asked)
            hosting.correct_sheet(user, campaign_id, number, sheet, given.reason, given.seen)
        except Problem as problem:
            problem.errors = [
                FieldError(one.field.removeprefix("sheet."), one.message) for one in problem.errors
            ]
            raise
        return done(request, f"{given.name}'s sheet is corrected.", address(campaign_id))

    form = ShapeForm(
        Correction,
        request,
        initial=character.sheet | {"seen": character.version},
        without=unasked,
        choices={"seen": [character.version]},
    )
    context |= {"form": form, "heading": f"Correct {character.name}'s sheet", "button": "Correct the sheet"}
    return form.submit(save) or render(request, "games/settings/form.html", context, status=form.status)
