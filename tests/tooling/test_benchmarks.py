"""That the benchmark still runs and reports. What it measures is never asserted."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from benchmarks import page
from benchmarks.results import Result

RATES = {"rest_young": 900, "graphql_young": 800, "peer_young": 300, "rest_1000": 900, "peer_1000": 60}


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark runs on Linux")
def test_the_load_generator_plays_through_rest_and_graphql():
    command = [sys.executable, "-m", "benchmarks", "sqlite", "--quick"]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "| REST, one table" in ran.stdout
    assert "| GraphQL, one table" in ran.stdout


def test_publishing_replaces_one_table_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "DOCS", tmp_path)
    other = "<!-- soak -->\nkept\n<!-- end -->\n"
    (tmp_path / "speed.md").write_text(f"Above\n<!-- floor -->\nold\n<!-- end -->\n{other}")
    page.publish("floor", Result(["Work"], [["new"]]))
    table = "| Work |\n| ---- |\n| new  |"
    assert (tmp_path / "speed.md").read_text() == f"Above\n<!-- floor -->\n\n{table}\n\n<!-- end -->\n{other}"


def test_the_charts_bars_are_in_proportion():
    chart = ElementTree.fromstring(page.chart({f"{name}_rate": rate for name, rate in RATES.items()}))
    widths = [int(bar.get("width")) for bar in chart.findall("{*}rect")[1:]]
    assert widths == [round(430 * rate / 900) for rate in RATES.values()]
