"""Writes results into docs/speed.md, each between its pair of comments, and draws the chart."""

import platform
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import psutil

from benchmarks.results import Result
from tests.support.throwaway import require

DOCS = Path(__file__).parents[1] / "docs"
BARS = {
    "Young tables": (
        ("Trionfi, REST", "rest_young"),
        ("Trionfi, GraphQL", "graphql_young"),
        ("boardgame.io", "peer_young"),
    ),
    "After 1,000 moves": (("Trionfi, REST", "rest_1000"), ("boardgame.io", "peer_1000")),
}


def publish(part: str, result: Result) -> None:
    _fill(part, replace(result, rows=result.rows[: result.published]).table())
    if part == "headline":
        _fill("machine", f"![Moves a second, Trionfi and boardgame.io](speed.svg)\n\n{_machine()}")
        (DOCS / "speed.svg").write_text(chart(result.figures))


def _fill(name: str, text: str) -> None:
    page = DOCS / "speed.md"
    before, mark, rest = page.read_text().partition(f"<!-- {name} -->\n")
    _, after = rest.split("<!-- end -->", 1)
    page.write_text(f"{before}{mark}\n{text}\n\n<!-- end -->{after}")


def _machine() -> str:
    def version(program: str) -> str:
        return str(
            re.findall(r"\d[\d.]+", subprocess.check_output([require(program), "--version"], text=True))[0]
        )

    described = re.findall(r"Model name:\s*(.+)", subprocess.check_output([require("lscpu")], text=True))
    processor = ", ".join([*described, platform.machine()])
    return (
        f"Measured on {len(psutil.Process().cpu_affinity())} cores ({processor}), with Python "
        f"{platform.python_version()}, Node.js {version('node')} and Postgres {version('postgres')}."
    )


def chart(figures: dict[str, float]) -> str:
    longest = max(figures[f"{name}_rate"] for bars in BARS.values() for _, name in bars)
    shapes, y = ['<text x="16" y="28" font-size="17">Moves a second, committed and delivered</text>'], 40
    for title, bars in BARS.items():
        shapes.append(f'<text x="16" y="{y + 22}" font-weight="bold">{title}</text>')
        y += 32
        for label, name in bars:
            rate = figures[f"{name}_rate"]
            width, colour = 430 * rate / longest, "#6d3fb3" if name in figures else "#9a9a9a"
            ratio = f" ({figures[name]:.1f}×)" if name in figures else ""
            shapes += [
                f'<text x="140" y="{y + 16}" text-anchor="end">{label}</text>',
                f'<rect x="150" y="{y}" width="{width:.0f}" height="22" fill="{colour}"/>',
                f'<text x="{158 + width:.0f}" y="{y + 16}">{rate:,}{ratio}</text>',
            ]
            y += 28
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{y + 12}" font-family="sans-serif" '
        f'font-size="14">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )
