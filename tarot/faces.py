"""A picture of each card, and of their back.

Each is a whole SVG document with no style sheet, id or outside reference, so it can go inline in a page,
be served as an image, or be handed to typst as bytes.
"""

from dataclasses import dataclass
from functools import cache

from tarot import emblems
from tarot.cards import PAGE, TRUMPS, Card, Suit, rank_name
from tarot.emblems import placed

WIDTH, HEIGHT = 120, 200

_FONTS = "Georgia, 'Libertinus Serif', 'Noto Serif', serif"
_NIGHT, _GOLD, _IVORY, _SHADE = "#241d4d", "#e6c06a", "#fbf4e2", "#26282e"
_INKS = {Suit.COINS: "#96650a", Suit.CUPS: "#1c5a9c", Suit.SWORDS: "#2c5648", Suit.WANDS: "#ab3226"}
_SHADOW_INKS = {Suit.COINS: "#e6c06a", Suit.CUPS: "#92c1f2", Suit.SWORDS: "#a5d6c1", Suit.WANDS: "#f5a091"}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_PIP_ROWS = {
    1: (1,),
    2: (1, 1),
    3: (1, 2),
    4: (2, 2),
    5: (2, 1, 2),
    6: (2, 2, 2),
    7: (2, 3, 2),
    8: (3, 2, 3),
    9: (3, 3, 3),
    10: (2, 3, 3, 2),
}


@dataclass(frozen=True, slots=True)
class _Colours:
    paper: str
    ink: str


@cache
def face(card: Card) -> str:
    if card.suit is None:
        return _trump(card)
    colours = (
        _Colours(_SHADE, _SHADOW_INKS[card.suit]) if card.is_shadow else _Colours(_IVORY, _INKS[card.suit])
    )
    pip = emblems.SUITS[card.suit]
    if card.rank >= PAGE:
        picture = placed(emblems.COURTS[card.rank], 60, 82, 1.05) + placed(pip, 60, 134, 1.45)
    else:
        picture = _pips(pip, card.rank)
    corner = _text(str(card.rank), 13, 37, 30, anchor="start") + placed(pip, 96, 26, 0.8)
    name = card.label.removeprefix("Shadow ").split()[0] if card.rank >= PAGE else rank_name(card.rank)
    caption = f"{name} of {card.suit.label}"
    return _card(card.label, colours, corner + picture + _caption(caption, colours))


@cache
def back() -> str:
    stars = "".join(
        emblems.sparkle(24 + 18 * column, 20 + 20 * row, 4)
        for row in range(9)
        for column in range(5)
        if (row + column) % 2 == 0 and abs(row - 4) > 1
    )
    rose = emblems.wash(emblems.circle(0, 0, 30)) + emblems.solid(emblems.star(8, 27, 8))
    return _card("A face-down card", _Colours("#5a1f35", _GOLD), stars + placed(rose, 60, 100))


def _trump(card: Card) -> str:
    if card.is_shadow:
        ink = _SHADOW_INKS[Suit.WANDS] if card is Card.SHADOW_JOKER_RED else _IVORY
        colours, emblem, head = _Colours(_SHADE, ink), emblems.TRUMPS[Card.FOOL], emblems.sparkle(60, 26, 10)
    else:
        tens, units = divmod(TRUMPS.index(card), 10)
        colours, emblem = _Colours(_NIGHT, _GOLD), emblems.TRUMPS[card]
        head = _text("X" * tens + _UNITS[units] or "0", 60, 34, 20)
    corners = emblems.sparkle(17, 18) + emblems.sparkle(103, 18)
    return _card(
        card.label, colours, head + corners + placed(emblem, 60, 103, 1.15) + _caption(card.label, colours)
    )


def _pips(pip: str, rank: int) -> str:
    if rank == 1:
        return placed(emblems.line(emblems.rays(24, 39, 44)), 60, 105) + placed(pip, 60, 105, 2.1)
    rows = _PIP_ROWS[rank]
    scale = {2: 1.45, 3: 1.05, 4: 0.85}[len(rows)]
    down, across = 116 / len(rows), 30 if max(rows) == 3 else 46
    return "".join(
        placed(pip, 60 + across * (n - (count - 1) / 2), 47 + down * (row + 0.5), scale)
        for row, count in enumerate(rows)
        for n in range(count)
    )


def _text(words: str, x: float, y: float, size: float, anchor: str = "middle", more: str = "") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" font-family="{_FONTS}" '
        f'font-weight="bold" stroke="none"{more}>{words}</text>'
    )


def _caption(words: str, colours: _Colours) -> str:
    words = words.removeprefix("The ") if len(words) > 12 else words
    size = min(15, round(172 / len(words), 1))
    band = emblems.solid("M5 169h110v21q0 5-5 5h-100q-5 0-5-5z")
    return band + _text(words, 60, 186.5, size, more=f' fill="{colours.paper}"')


def _card(name: str, colours: _Colours, picture: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'role="img" aria-label="{name}">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="9" fill="{colours.paper}"/>'
        f'<g fill="{colours.ink}" stroke="{colours.ink}" stroke-width="2" stroke-linecap="round" '
        f'stroke-linejoin="round"><rect x="5" y="5" width="110" height="190" rx="5" fill="none" '
        f'stroke-width="1"/>{picture}</g></svg>'
    )
