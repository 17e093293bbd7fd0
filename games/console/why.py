"""Every move of the game, whether it is open to the viewer now, and when it is."""

from collections import defaultdict
from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render

from games.console.frame import frame
from games.rules.catalogue import MOVES
from games.rules.rulesets import RULESETS, STAR_MOON_CROSS
from games.services import campaigns
from games.services import table as tables
from play.console.moves import about
from play.console.site import Visit, console


@dataclass(slots=True)
class Entry:
    type: str
    about: str
    is_open: bool


@console.page("campaigns/<campaign_id>/table/moves/", "why")
def why(request: Visit, campaign_id: str) -> HttpResponse:
    campaign = campaigns.visible(request.user, campaign_id)
    view = tables.look(request.user, campaign_id)
    rules, offered = RULESETS[view.ruleset], {move.type for move in view.legal_moves}
    by_rule = defaultdict[tuple[str, str], list[Entry]](list)
    for name, move in MOVES.items():
        page = rules.page(move.rule)
        if name in offered or page.partition("/")[0] in (rules.id, STAR_MOON_CROSS.id):
            by_rule[move.rule, page].append(Entry(name, about(move), name in offered))
    open_ones_first = sorted(by_rule.items(), key=lambda one: (not any(e.is_open for e in one[1]), one[0]))
    return render(
        request, "games/why.html", frame(request, campaign) | {"view": view, "rules": open_ones_first}
    )
