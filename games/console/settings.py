"""A campaign's settings: the host's to change, and every member's to read or to leave."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from doors.problems import FieldError, Malformed
from doors.shapes import Id, Line, Shape
from games.api import campaigns as api
from games.api.hosting import CampaignName
from games.api.invitations import open_invitations
from games.console.frame import add_tab, frame
from games.rules.house_rules import HouseRules
from games.rules.state import Lapse, Pace
from games.rules.table.deadlines import CONSEQUENCES, duration
from games.services import campaigns, hosting, members
from games.services import table as tables
from play.console.forms import ShapeForm
from play.console.site import Visit, console

add_tab("Settings", "campaign_settings", order=90)

WAITS = (0, 5, 15, 60, 720, 1440, 2880, 4320, 10080)
_THEN = {"skip": "Skip the player", "stand_in": "Let a stand-in move", "pause": "Pause play"}


class Waiting(Shape):
    wait: int
    then: Lapse


class Removal(Shape):
    member: Id


class Leaving(Shape):
    pass


class Deletion(Shape):
    name: Line
    """The story is deleted for everyone, for good. The players keep their characters."""


def address(campaign_id: str) -> str:
    return reverse("console:campaign_settings", args=[campaign_id])


def done(request: Visit, message: str, go_to: str | None = None) -> str | None:
    messages.success(request, message)
    return go_to


@console.page("campaigns/<campaign_id>/settings/", "campaign_settings")
def settings(request: Visit, campaign_id: str) -> HttpResponse:
    user = request.user
    campaign, view = campaigns.visible(user, campaign_id), tables.look(user, campaign_id)
    deadline = view.deadline
    waits = sorted({*WAITS, deadline.minutes if deadline else 0})

    def set_deadline(given: Waiting) -> None:
        if given.wait not in waits:
            raise Malformed("Choose a time.", errors=[FieldError("wait", "Choose one of these.")])
        hosting.set_deadline(user, campaign_id, Pace(given.wait, given.then) if given.wait else None)
        done(request, "The deadline is saved.")

    def rename(given: CampaignName) -> None:
        hosting.rename(user, campaign_id, given.name)
        done(request, "The name is saved.")

    def leave(_: Leaving) -> str | None:
        members.remove(user, campaign_id, user.pk)
        return done(request, f"You have left {campaign.name}.", reverse("console:campaigns"))

    def delete(given: Deletion) -> str | None:
        if given.name.casefold() != campaigns.hosted(user, campaign_id).name.casefold():
            error = FieldError("name", "That is not this campaign's name.")
            raise Malformed(error.message, errors=[error])
        hosting.delete(user, campaign_id)
        return done(request, f"{campaign.name} is deleted.", reverse("console:campaigns"))

    forms: dict[str, ShapeForm[Any]] = {
        "deadline": ShapeForm(
            Waiting,
            request,
            name="deadline",
            initial={"wait": deadline.minutes, "then": deadline.then}
            if deadline
            else {"wait": 0, "then": "skip"},
            choices={"wait": waits},
            names={
                "wait": {str(n): duration(n) if n else "As long as it takes" for n in waits},
                "then": _THEN,
            },
            labels={"wait": "Wait for a move for", "then": "After that"},
        ),
        "rename": ShapeForm(CampaignName, request, name="rename", initial={"name": campaign.name}),
        "remove": ShapeForm(Removal, request, name="remove"),
        "leave": ShapeForm(Leaving, request, name="leave"),
        "delete": ShapeForm(Deletion, request, name="delete", labels={"name": "Type the campaign's name"}),
    }
    if response := (
        forms["deadline"].submit(set_deadline)
        or forms["rename"].submit(rename)
        or forms["remove"].submit(lambda given: members.remove(user, campaign_id, given.member))
        or forms["leave"].submit(leave)
        or forms["delete"].submit(delete)
    ):
        return response
    context = frame(request, campaign)
    refused = next((form for form in forms.values() if form.problem), None)
    if refused and refused.problem and (refused.name in ("remove", "leave") or not context["is_host"]):
        raise refused.problem
    invited = open_invitations(user, campaign_id).results if context["is_host"] else []
    context |= {
        "view": view,
        "forms": forms,
        "invited": {invitation.seat for invitation in invited},
        "spectators": [one for one in api.campaign(user, campaign_id).members if one.seat is None],
        "waits": deadline and f"After {duration(deadline.minutes)}, {CONSEQUENCES[deadline.then]}.",
        "rules": _in_words(campaigns.state(user, campaign_id).house_rules),
    }
    return render(request, "games/settings/settings.html", context, status=refused.status if refused else 200)


def _in_words(rules: HouseRules) -> list[str]:
    numbers = rules.starting_numbers.model_dump(exclude_defaults=True) if rules.starting_numbers else {}
    said = {True: "yes", False: "no"}
    return [
        *([f"{rules.decks} decks in the shoe"] if rules.decks else []),
        *(
            f"{name.replace('_', ' ').capitalize()}: {said[value] if isinstance(value, bool) else value}"
            for name, value in numbers.items()
        ),
        *(f"{meaning.card.label}: {meaning.upright}" for meaning in rules.meanings),
    ]


@console.page("campaigns/<campaign_id>/settings/house-rules/", "house_rules")
def house_rules(request: Visit, campaign_id: str) -> HttpResponse:
    user = request.user
    context = frame(request, campaigns.hosted(user, campaign_id))

    def save(rules: HouseRules) -> str | None:
        hosting.set_house_rules(user, campaign_id, rules)
        return done(request, "The house rules are saved.", address(campaign_id))

    current = campaigns.state(user, campaign_id).house_rules
    form = ShapeForm(HouseRules, request, initial=current.model_dump(mode="json"))
    context |= {"form": form, "heading": "House rules", "button": "Save the house rules"}
    return form.submit(save) or render(request, "games/settings/form.html", context, status=form.status)
