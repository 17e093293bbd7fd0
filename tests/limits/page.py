"""The rows of docs/limits.md. A trial takes its edge and its refusal from there, so the page cannot drift."""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs/limits.md"
UNITS = {" KiB": 1024, " MiB": 1024**2, "²⁴": 10**23, "": 1}


@dataclass(frozen=True)
class Row:
    section: str
    what: str
    limit: str
    past_it: str = ""

    @property
    def figures(self):
        found = re.findall(r"([0-9][0-9,]*)( KiB| MiB|²⁴|)", self.limit)
        return [int(digits.replace(",", "")) * UNITS[unit] for digits, unit in found]

    @property
    def most(self):
        return self.figures[0]

    @property
    def refusal(self):
        named = re.search(r"`(\w+)`", self.what)
        if self.section == "Rates":
            return 429, named[1] if named else "rate_limited"
        if self.section == "Quotas":
            return 409, f"too_many_{named[1]}"
        status, code = re.match(r"(\d+) `(\w+)`", self.past_it).groups()
        return int(status), code

    def refuses(self, reply, naming=None):
        assert reply.is_error, f"{self.what}: accepted past the limit"
        problem = reply.json()
        if "code" not in problem:
            problem = problem["errors"][0]["extensions"]
        assert (reply.status_code, problem["code"]) == self.refusal, problem["detail"]
        assert str(naming or self.most) in re.findall(r"\d+", problem["detail"].replace(",", "")), problem


def accepted(reply):
    assert reply.is_success, reply.text[:500]
    assert "errors" not in reply.text[:12], reply.text[:500]
    return reply


def _rows():
    for section in PAGE.read_text("utf-8").split("\n## ")[1:]:
        lines = [line for line in section.splitlines() if line.startswith("| ")]
        for line in lines[1:]:
            yield Row(section.partition("\n")[0], *line.strip("| ").split(" | "))


ROWS = list(_rows())
TRIED = set()


def row_of(beginning):
    (found,) = (row for row in ROWS if row.what.startswith(beginning) and row.section != "Times")
    return found


def trial(beginning):
    """Gives a test the `row` that begins so."""
    TRIED.add(row := row_of(beginning))
    return pytest.mark.parametrize("row", [row], ids=[beginning])


def trials(table):
    """Runs a test for each key, with the `row` that begins so and the key's value as its `case`."""
    cases = [(row_of(beginning), case) for beginning, case in table.items()]
    TRIED.update(row for row, _ in cases)
    return pytest.mark.parametrize(("row", "case"), cases, ids=list(table))
