"""`{% load chronicle %}`"""

from collections.abc import Collection

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from games.chronicle.terms import excerpt, pieces

register = template.Library()


@register.filter
def marked(text: str, wanted: Collection[str]) -> SafeString:
    """The part of a text that a search found, with the words marked."""
    cut = pieces(excerpt(text, wanted), wanted)
    return mark_safe(
        "".join(format_html("<mark>{}</mark>", bit) if found else escape(bit) for bit, found in cut)
    )


@register.filter
def brief(text: str) -> str:
    return excerpt(text, ())
