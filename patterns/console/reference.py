"""The catalogue, and the house rules."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from doors.problems import Problem, Stale
from patterns.api.catalogue import CATALOGUE
from patterns.console.builder import version_seen
from patterns.console.form import Values, read
from patterns.console.library import campaign_in
from patterns.rules.house_rules import MODIFIERS, PatternRules
from patterns.rules.kinds import BOOK_COSTS, TYPE_COSTS
from patterns.services import libraries
from patterns.services.campaigns import visible_campaign
from play.console.site import Visit, console


@console.page("patterns/catalogue/", "pattern_catalogue", public=True)
def catalogue(request: Visit) -> HttpResponse:
    modifiers = {"Commonality": CATALOGUE.commonalities, "State": CATALOGUE.states, "Age": CATALOGUE.ages}
    return render(request, "patterns/catalogue.html", {"catalogue": CATALOGUE, "modifiers": modifiers})


def _typed(request: Visit) -> Values:
    costs = {slug: request.POST.get(f"cost.{slug}", "").strip() for slug in BOOK_COSTS}
    return {
        "type_costs": [{"type": slug, "chi": chi} for slug, chi in costs.items() if chi],
        "skill_cap": request.POST.get("skill_cap"),
        "nimbed_allowance": request.POST.get("nimbed_allowance"),
        "modifiers": request.POST.getlist("modifiers"),
        "locations_age": "locations_age" in request.POST,
    }


@console.page("patterns/house-rules/", "pattern_rules")
def house_rules(request: Visit) -> HttpResponse:
    campaign_id = campaign_in(request)
    campaign = visible_campaign(request.user, campaign_id) if campaign_id else None
    library = libraries.library(request.user, campaign_id)
    values = library.rules.model_dump()
    refused: Problem | None = None
    if request.method == "POST":
        values = _typed(request)
        try:
            libraries.set_rules(request.user, campaign_id, read(PatternRules, values), version_seen(request))
        except Stale:
            refused = Stale("These were changed elsewhere, so nothing was saved. Save again to replace them.")
        except Problem as problem:
            refused = problem
        else:
            messages.success(request, "The house rules are saved, and every price follows them.")
            return redirect(request.get_full_path())
    own = {each["type"]: each["chi"] for each in values["type_costs"]}
    context = {
        "campaign": campaign,
        "may_change": not campaign or campaign.referee_id == request.user.pk,
        "values": values,
        "version": library.version,
        "modifiers": MODIFIERS,
        "families": {
            family: [(slug, chi, own.get(slug, "")) for slug, chi in costs.items()]
            for family, costs in TYPE_COSTS.items()
        },
        "refused": refused,
    }
    return render(request, "patterns/house_rules.html", context, status=refused.status if refused else 200)
