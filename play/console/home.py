from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from play import inbox
from play.console.site import Visit, console

WAITING_SHOWN = 20


@console.page("", "index")
def home(request: Visit) -> HttpResponse:
    waiting = inbox.waiting_for(request.user, None, WAITING_SHOWN).results
    context = {
        "waiting": [(game, _address(game)) for game in waiting],
        "panels": [panel(request) for _, panel in console.panels],
    }
    return render(request, "console/home.html", context)


def _address(game: inbox.Waiting) -> str:
    """Each kind of game has a page of its own name."""
    return reverse(f"console:{game.kind}", args=[game.id])
