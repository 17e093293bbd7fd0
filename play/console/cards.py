"""The cards' faces, as images."""

import hashlib
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from doors.problems import Missing
from play.console.site import console
from tarot import faces
from tarot.cards import Card

BACK = "back"


@cache
def _pictures() -> dict[str, str]:
    return {BACK: faces.back()} | {card.value: faces.face(card) for card in Card}


@cache
def address(card: str) -> str:
    """It changes whenever the picture does, so a browser may keep the picture for good."""
    mark = hashlib.sha256(_pictures()[card].encode()).hexdigest()[:8]
    return f"{reverse('console:card', args=[card])}?{mark}"


@console.page("cards/<card>.svg", "card", public=True)
def picture(request: HttpRequest, card: str) -> HttpResponse:
    if card not in _pictures():
        raise Missing("card")
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(_pictures()[card], content_type="image/svg+xml", headers=headers)
