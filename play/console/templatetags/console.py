"""`{% load console %}`"""

from datetime import datetime
from functools import cache
from typing import Any

import jinja2
from django import template
from django.http import HttpRequest
from django.template.utils import get_app_template_dirs
from django.utils.html import format_html
from django.utils.safestring import SafeString

from play.console import cards, controls
from play.console.site import Link, console
from tarot import faces
from tarot.cards import Card, rank_name

register = template.Library()
register.filter("rank", rank_name)
register.filter("words", lambda name: controls.words(str(name)))


@register.filter
def local_time(at: datetime) -> SafeString:
    """`console/times.js` shows it in the reader's zone."""
    in_utc = f"{at.day} {at:%b %Y, %H:%M} UTC"
    return format_html('<local-time datetime="{}">{}</local-time>', at.isoformat(timespec="seconds"), in_utc)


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


@cache
def _macros_in(file: str) -> jinja2.environment.TemplateModule:
    loader = jinja2.FileSystemLoader(get_app_template_dirs("jinja2"))
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.get_template(file, globals={"face": face}).module


@register.simple_tag
def macro(file: str, name: str, *arguments: object) -> str:
    """`{% macro "console/field.html" "control" field %}` calls a Jinja macro from an app's `jinja2` folder.

    It is for what a page repeats by the hundred, which Django's templates draw several times more slowly.
    """
    drawn: str = getattr(_macros_in(file), name)(*arguments)
    return drawn


@register.simple_tag
def navigation(request: HttpRequest) -> dict[str, Any]:
    def shown(link: Link) -> tuple[str, str, bool]:
        address = link.address
        return link.label, address, request.path.startswith(address)

    return {"main": map(shown, console.links), "account": map(shown, console.account_links)}
