"""What a part reports: a table for people, and figures for programs."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


@dataclass
class Result:
    heading: Sequence[str]
    rows: list[Sequence[str]]
    figures: dict[str, float] = field(default_factory=dict)
    published: int | None = None
    """How many of the rows go into the docs, if not all."""

    def table(self) -> str:
        widths = [max(map(len, column)) for column in zip(self.heading, *self.rows, strict=True)]
        lines = [self.heading, ["-" * width for width in widths], *self.rows]
        return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def spread(values: Iterable[float], digits: int = 0) -> str:
    """The median, with the lowest and the highest."""
    values = sorted(values)
    return f"{statistics.median(values):,.{digits}f} ({values[0]:,.{digits}f}–{values[-1]:,.{digits}f})"


def at_least(value: float, target: float, unit: str = "×") -> str:
    return f"{target:g}{unit} or more: {'met' if value >= target else 'missed'}"


def at_most(value: float, target: float, unit: str = "×") -> str:
    return f"{target:g}{unit} or less: {'met' if value <= target else 'missed'}"
