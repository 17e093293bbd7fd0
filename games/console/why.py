"""Why a move is closed: what the table waits for, what is open, and when each of the others is."""

from collections import defaultdict
from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render

from games.console.frame import frame
from games.rules.catalogue import MOVES
from games.rules.rulesets import STAR_MOON_CROSS
from games.services import campaigns
from games.services import table as tables
from play import storage
from play.console.moves import about
from play.console.site import Visit, console


@dataclass(slots=True)
class Entry:
    type: str
    about: str


@console.page("campaigns/<campaign_id>/table/moves/", "why")
def why(request: Visit, campaign_id: str) -> HttpResponse:
    campaign = campaigns.visible(request.user, campaign_id)
    position = storage.load(tables.TABLE, campaign_id, request.user.pk)
    view, rules, now = tables.view_at(position), position.state.rules, position.state.top.rule
    left_out = rules.lacks() | {move.type for move in view.legal_moves}
    closed = defaultdict[tuple[str, str], list[Entry]](list)
    for name, move in MOVES.items():
        page = rules.page(move.rule)
        if name not in left_out and page.partition("/")[0] in (rules.id, STAR_MOON_CROSS.id):
            closed[move.rule, page].append(Entry(name, about(move)))
    context = {
        "view": view,
        "open": [move.label for move in view.legal_moves if move.group == "play"],
        "now": now,
        "closed": sorted(closed.items(), key=lambda one: (one[0][0] != now, one[0])),
    }
    return render(request, "games/why.html", frame(request, campaign) | context)
