"""Who is at a campaign: its members, its invitations and its stand-ins."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from doors.shapes import Id, Shape
from games.api import campaigns as api
from games.api.invitations import NewInvitation, open_invitations
from games.console.frame import add_tab, frame
from games.rules.state import MOST_PLAYERS
from games.services import campaigns, invitations
from games.services import table as tables
from play.console.forms import ShapeForm
from play.console.site import Visit, console

add_tab("Players", "players", order=50)


class StandIn(Shape):
    pass


class Withdrawal(Shape):
    invitation: Id


@console.page("campaigns/<campaign_id>/players/", "players")
def players(request: Visit, campaign_id: str) -> HttpResponse:
    user = request.user
    context = frame(request, campaigns.visible(user, campaign_id))
    invite = ShapeForm(NewInvitation, request, name="invite", only=["role"], labels={"role": "To join as a"})
    withdraw = ShapeForm(Withdrawal, request, name="withdraw")
    stand_in = ShapeForm(StandIn, request, name="stand-in")
    if done := (
        invite.submit(lambda new: invitations.invite(user, campaign_id, new.role, new.uses))
        or withdraw.submit(lambda given: invitations.withdraw(user, campaign_id, given.invitation))
        or stand_in.submit(lambda _: campaigns.add_stand_in(user, campaign_id))
    ):
        return done
    members = sorted(api.campaign(user, campaign_id).members, key=lambda one: (one.seat is None, one.seat))
    view = tables.look(user, campaign_id)  # After the members, so that it has a seat for each.
    still_open = open_invitations(user, campaign_id).results if context["is_host"] else []
    refused = next((form for form in (invite, withdraw, stand_in) if form.problem), None)
    if refused and refused.problem and (refused is withdraw or not context["is_host"]):
        raise refused.problem
    context |= {
        "view": view,
        "has_room": sum(not seat.vacant or seat.seat in view.order for seat in view.seats) < MOST_PLAYERS,
        "members": [(one, None if one.seat is None else view.seats[one.seat]) for one in members],
        "invitations": [(one, link_to(request, one.code)) for one in still_open],
        "invite": invite,
        "stand_in": stand_in,
    }
    return render(request, "games/players.html", context, status=refused.status if refused else 200)


def link_to(request: Visit, code: str) -> str:
    path = reverse("console:invitation", args=[code])
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
