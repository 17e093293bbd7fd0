from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from patterns.console.choices import CHOICES, Choices
from patterns.rules.names import title

register = template.Library()
register.filter("named", title)


@register.simple_tag
def options(choices: str | Choices, chosen: object = "", unlisted: str = "") -> SafeString:
    """A value that is chosen but not on offer is kept, so that saving a form loses nothing."""
    offered = CHOICES[choices] if isinstance(choices, str) else choices
    chosen = "" if chosen is None else str(chosen)
    tags = [
        f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(label)}</option>'
        for value, label in offered
    ]
    if chosen and chosen not in dict(offered):
        tags.append(format_html('<option value="{}" selected>{}</option>', chosen, unlisted or chosen))
    return mark_safe("".join(tags))


@register.filter
def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


@register.filter
def figure(number: float) -> str:
    whole, half = divmod(abs(number), 1)
    return f"{'−' * (number < 0)}{f'{int(whole):,}' if whole or not half else ''}{'½' * bool(half)}"
