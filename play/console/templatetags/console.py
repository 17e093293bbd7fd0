"""`{% load console %}`"""

from functools import cache
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from play.console import cards, controls
from play.console.site import Link, console
from tarot import faces
from tarot.cards import Card, rank_name

register = template.Library()
register.filter("rank", rank_name)
register.filter("words", lambda name: controls.words(str(name)))


@register.simple_tag
@cache
def face(card: str | None = None, *, reversed: bool = False, decorative: bool = False) -> SafeString:
    """`{% face card %}` is a card's picture, as wide as `--card`; with no card, the back."""
    name = Card(card).label + (", reversed" if reversed else "") if card else "A face-down card"
    return format_html(
        '<img class="face{}" src="{}" alt="{}" width="{}" height="{}">',
        " reversed" if reversed else "",
        cards.address(str(card or cards.BACK)),
        "" if decorative else name,
        faces.WIDTH,
        faces.HEIGHT,
    )


@register.simple_tag
def navigation(request: HttpRequest) -> dict[str, Any]:
    def shown(link: Link) -> tuple[str, str, bool]:
        address = link.address
        return link.label, address, request.path.startswith(address)

    return {"main": map(shown, console.links), "account": map(shown, console.account_links)}
