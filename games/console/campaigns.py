"""A member's campaigns, and starting one."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from characters.rules.rulesets import CREATION_RULES
from doors.shapes import Line, Shape
from games.api import campaigns as api
from games.console.frame import table_address
from games.rules.house_rules import HouseRules
from games.services import campaigns, sandbox
from play.console.forms import ShapeForm
from play.console.site import Visit, console

ON_HOME = 5
PRACTICE_GAME = "star-moon-cross"
PRACTICE_STAND_INS = 3

console.link("Campaigns", "campaigns", order=10)


class Start(Shape):
    name: Line
    """You will be its host: you invite the others, and you play too."""
    ruleset: Line = PRACTICE_GAME


class Practice(Shape):
    pass


@console.panel(order=10)
def my_tables(request: Visit) -> str:
    context = {"page": api.campaigns(request.user, limit=ON_HOME), "practice": _practice_form(request)}
    return render_to_string("games/home_panel.html", context, request)


@console.page("campaigns/", "campaigns")
def campaign_list(request: Visit) -> HttpResponse:
    after = request.GET.get("after", "")
    page = api.campaigns(request.user, after if after.isalnum() else None)
    return render(request, "games/campaigns.html", {"page": page, "practice": _practice_form(request)})


@console.page("campaigns/new/", "new_campaign")
def new_campaign(request: Visit) -> HttpResponse:
    def create(new: Start) -> str:
        campaign = campaigns.create(request.user, new.name, new.ruleset, HouseRules())
        return table_address(campaign.pk)

    form = ShapeForm(
        Start,
        request,
        choices={"ruleset": list(CREATION_RULES)},
        names={"ruleset": {slug: rules.name for slug, rules in CREATION_RULES.items()}},
        hints={"ruleset": {slug: rules.summary for slug, rules in CREATION_RULES.items()}},
        labels={"name": "The campaign's name", "ruleset": "Game"},
    )
    return form.submit(create) or render(
        request, "games/new_campaign.html", {"form": form}, status=form.status
    )


def _practice_form(request: Visit) -> ShapeForm[Practice]:
    return ShapeForm(Practice, request, name="practice")


@console.page("campaigns/practice/", "practice")
def practice(request: Visit) -> HttpResponse:
    form = _practice_form(request)
    done = form.submit(lambda _: table_address(sandbox.make(request.user, PRACTICE_GAME, PRACTICE_STAND_INS)))
    if form.problem:
        raise form.problem
    return done or redirect("console:campaigns")


@console.page("campaigns/<campaign_id>/", "campaign")
def campaign(request: Visit, campaign_id: str) -> HttpResponse:
    return redirect(reverse("console:table", args=[campaign_id]))
