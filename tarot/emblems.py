"""The drawings on the cards, as SVG. Each is centred on the origin, and takes its colours from its parent."""

from math import cos, pi, sin

from tarot.cards import KING, KNIGHT, PAGE, QUEEN, Card, Suit


def line(path: str) -> str:
    return f'<path d="{path}" fill="none"/>'


def solid(path: str) -> str:
    return f'<path d="{path}" stroke="none"/>'


def wash(path: str) -> str:
    return f'<path d="{path}" fill-opacity=".22"/>'


def circle(x: float, y: float, radius: float) -> str:
    half = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0z"


def placed(drawing: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:g} {y:g}) rotate({turn:g}) scale({scale:g})">{drawing}</g>'


def _point(radius: float, turn: float) -> str:
    return f"{radius * sin(2 * pi * turn):.1f} {-radius * cos(2 * pi * turn):.1f}"


def star(points: int, outer: float, inner: float) -> str:
    corners = (_point(inner if n % 2 else outer, n / points / 2) for n in range(2 * points))
    return f"M{'L'.join(corners)}z"


def rays(count: int, start: float, end: float) -> str:
    return "".join(f"M{_point(start, n / count)}L{_point(end, n / count)}" for n in range(count))


def sparkle(x: float, y: float, size: float = 4) -> str:
    return placed(solid(star(4, size, size / 3.2)), x, y)


def _mirrored(drawing: str) -> str:
    return f'{drawing}<g transform="scale(-1 1)">{drawing}</g>'


SUITS = {
    Suit.COINS: wash(circle(0, 0, 12)) + solid(star(5, 9, 3.6)),
    Suit.CUPS: solid("M-10-13h20c0 9-3 14-8 16v6c0 2 5 2 6 5h-16c1-3 6-3 6-5v-6c-5-2-8-7-8-16z"),
    Suit.SWORDS: solid("M0-16l3.5 5v16h5v3h-7v5h-3v-5h-7v-3h5v-16z" + circle(0, 14, 2.5)),
    Suit.WANDS: solid("M-2.5-13q2.5-4 5 0l-1 29h-3z")
    + solid("M2-3q0-8 9-9q0 8-9 9zM-2 3q0-8-9-9q0 8 9 9zM1 9q1-6 7-6q0 6-7 6z"),
}
"""About 24 wide and 32 tall."""

_CROWN = wash("M-24 12l-5-28 15 12 14-20 14 20 15-12-5 28z") + line("M-24 18h48")
_WAVES = line("M-33 0q5.5-5 11 0t11 0 11 0 11 0 11 0 11 0")
_HEART = "M0 24C-34 0-22-24-9-20Q-3-18 0-11Q3-18 9-20C22-24 34 0 0 24z"
_CRESCENT = "M8-25A26 26 0 1 0 25 9A21 21 0 0 1 8-25z"
_INFINITY = line("M0 0c8-12 20-9 20 0s-12 12-20 0-20-9-20 0 12 12 20 0z")
_LEAF = solid("M0 0q1-8 9-9q0 8-9 9z")

COURTS = {
    PAGE: wash("M-22 12q-2-22 20-22t22 22z") + line("M-27 18h52") + solid("M4-8q2-18 24-19q-3 17-24 19z"),
    KNIGHT: wash("M-16 20q0-14 12-22q-6 0-11 5l-8-3q5-14 14-19l1-7 7 5q22 4 20 41z")
    + solid(circle(-7, -11, 1.8))
    + line("M6-15q8 10 7 27"),
    QUEEN: wash("M-20 12l-8-20q10 6 14-8q6 10 14-6q8 16 14 6q4 14 14 8l-8 20z")
    + line("M-20 18h40")
    + solid(circle(0, -26, 3) + circle(-28, -12, 2.5) + circle(28, -12, 2.5) + circle(0, 3, 3)),
    KING: _CROWN + line("M0-24v-9M-4-29h8") + solid("M0-4l5 6-5 6-5-6z"),
}
"""About 60 wide and 50 tall."""

TRUMPS = {
    Card.FOOL: wash("M-22 20Q-20-4-34 2Q-26-22-8-2Q-10-26 6-34Q2-18 10-2Q26-22 34 2Q20-4 22 20z")
    + line("M-23 27h46")
    + solid(circle(-34, 7, 4) + circle(34, 7, 4) + circle(10, -37, 4)),
    Card.MAGICIAN: placed(_INFINITY, 0, -34)
    + line("M0-16v54")
    + "".join(
        placed(SUITS[suit], x, y, 0.8)
        for suit, (x, y) in zip(Suit, ((-21, -4), (21, -4), (-21, 27), (21, 27)), strict=True)
    ),
    Card.HIGH_PRIESTESS: _mirrored(wash("M22-30h10v66h-10z") + line("M19-35h16M19 41h16"))
    + placed(solid(_CRESCENT), 0, -16, 0.55, -45)
    + wash("M0 14q-7-5-14-2v17q7-3 14 2q7-5 14-2v-17q-7-3-14 2v17"),
    Card.EMPRESS: wash(circle(0, 2, 17))
    + line("M0 19v24M-11 32h22")
    + placed(solid(_HEART), 0, 2, 0.35)
    + "".join(sparkle(34 * sin(n * 0.5), -34 * cos(n * 0.5), 6) for n in range(-3, 4)),
    Card.EMPEROR: placed(_CROWN, 0, -22, 0.9)
    + wash("M-20 3h40v14q0 17-20 26q-20-9-20-26z")
    + line("M0 10v24M-10 19h20"),
    Card.HIEROPHANT: _mirrored(
        placed(line("M0 22v-54M0-30h-10M0-22h-8") + wash(circle(0, 30, 8)), 0, 8, 1, -35)
    )
    + line("M0-44v28M-5-38h10M-8-32h16M-11-26h22"),
    Card.LOVERS: placed(wash(_HEART), -11, 8, 0.95, -12)
    + placed(wash(_HEART), 11, 16, 0.95, 12)
    + placed(solid(circle(0, 0, 5)) + line(rays(10, 9, 13)), 0, -31),
    Card.CHARIOT: wash("M-26-24q26-24 52 0zM-22 2h44v14q0 10-10 10h-24q-10 0-10-10z")
    + _mirrored(line("M19-24v26") + placed(line(circle(0, 0, 11) + rays(6, 0, 11)), 25, 29))
    + sparkle(0, -11, 8)
    + sparkle(0, 14, 6),
    Card.JUSTICE: line("M0-38v74M-14 38h28M-26-24h52")
    + solid(circle(0, -38, 4))
    + _mirrored(line("M14 10l12-34 12 34") + wash("M14 10h24q-2 11-12 11t-12-11z")),
    Card.HERMIT: line("M26 44v-72q0-14-16-14t-16 14")
    + wash("M-6-28l16 12v32l-7 7h-18l-7-7v-32z")
    + placed(solid(star(6, 11, 5.5)), -6, 1)
    + line("M-22-16h32M-28 1h-8M-28-11l-7-4M-28 13l-7 4M-6 29v8"),
    Card.WHEEL_OF_FORTUNE: wash(circle(0, 0, 32))
    + line(circle(0, 0, 23) + rays(8, 7, 39))
    + solid(circle(0, 0, 7)),
    Card.STRENGTH: placed(_INFINITY, 0, -36, 0.8)
    + placed(wash(star(14, 33, 25)), 0, 10)
    + line("M-15-2q15-13 30 0q2 18-15 30q-17-12-15-30zM0 15v5m-6 1q4 2 6-1q2 3 6 1")
    + solid("M-5 10h10l-5 6z" + circle(-7, 3, 2) + circle(7, 3, 2)),
    Card.HANGED_MAN: line("M-34-38h68M-28-44v86M28-44v86M0-38v58M0-10l15-10-20-5M0 16l-12-8 12-9 12 9z")
    + placed(solid(circle(0, 0, 6)) + line(rays(12, 10, 13)), 0, 28),
    Card.DEATH: wash("M-14 32v-12q-14-6-14-24c0-40 56-40 56 0q0 18-14 24v12z")
    + solid(circle(-11, -2, 7) + circle(11, -2, 7) + "M0 7l5 10h-10z")
    + line("M-5 24v8M5 24v8"),
    Card.TEMPERANCE: placed(SUITS[Suit.CUPS], -19, -27, 1.15, 110)
    + placed(SUITS[Suit.CUPS], 17, 26, 1.15)
    + line("M-3-25q22 6 13 20t4 13M-4-18q14 4 7 14t7 12")
    + wash("M-22 14l12 21h-24z"),
    Card.DEVIL: placed(wash(circle(0, 0, 27)) + line("M0 27L-16-22 26 8H-26L16-22z"), 0, 12)
    + _mirrored(solid("M10-14q20-8 16-30q18 22-3 41z")),
    Card.TOWER: wash("M-17 42l4-56h-5v-13h8v6h6v-6h8v6h6v-6h8v13h-5l4 56z")
    + solid("M-5 42v-12q5-8 10 0v12zM-3-6h6v11h-6zM38-46l-22 14 8 2-14 16 26-17-8-3z")
    + line("M-32 42h64")
    + sparkle(-28, -8, 6)
    + sparkle(29, 10, 6)
    + sparkle(-29, 20),
    Card.STAR: placed(solid(star(8, 29, 9)), 0, -10)
    + _mirrored(sparkle(29, -36, 5) + sparkle(31, 14, 5))
    + placed(_WAVES, 0, 33)
    + placed(_WAVES, 0, 42),
    Card.MOON: placed(solid(_CRESCENT), 0, -12)
    + sparkle(22, -24, 7)
    + _mirrored(wash("M24 34v-16l5-6 5 6v16z"))
    + placed(_WAVES, 0, 42),
    Card.SUN: wash(star(12, 39, 25)) + solid(circle(0, 0, 16)) + line(circle(0, 0, 20)),
    Card.JUDGEMENT: placed(
        wash("M-2-36h4q0 40 14 52h-32q14-12 14-52zM2-26h20v18h-18") + line("M-5-37h10"), 0, -6
    )
    + line("M0 19v14M-13 18l-7 12M13 18l7 12M-23 12l-11 7M23 12l11 7M-30 42h60"),
    Card.WORLD: "".join(placed(placed(_LEAF, 0, -31), 0, 0, 1, n * 22.5) for n in range(16))
    + wash(circle(0, 0, 22))
    + line("M-22 0h44M0-22q-20 22 0 44q20-22 0-44"),
}
"""About 76 wide and 90 tall."""
