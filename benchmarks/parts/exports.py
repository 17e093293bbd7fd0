"""A journal in every format, at 20,000 words and at ten times that, and its PDF against WeasyPrint's."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks.bench import Bench
from benchmarks.books import journal, theirs
from benchmarks.ours import Player
from benchmarks.results import Result, at_least, at_most
from journals.rules import pack
from journals.rules.book import book
from play.books import html

FORMATS = ("markdown", "html", "epub", "json", "pdf")
WEASYPRINT = "weasyprint==66.0"


async def run(bench: Bench) -> Result:
    folder = Path(bench.enter_context(tempfile.TemporaryDirectory()))
    peer, player, runs = _install_weasyprint(folder), bench.ours.player(), bench.size(3, 1)
    result = Result(("Words", "Format", "Until done, s", "CPU, s", "Peak MB", "Target"), [])
    small, first = 20_000, dict[str, float]()
    for words in (small, 10 * small)[: bench.size(2, 1)]:
        quest = journal.of_length(words)
        (folder / "quest.json").write_text(quest.model_dump_json())
        (folder / "book.html").write_bytes(
            html.write(book(quest, pack.read(pack.OWN_PACK), "someone")).content
        )
        archive = {"format": "trionfi-journal", "format_version": 1, "quest": quest.model_dump(mode="json")}
        path = f"/journals/{player.ok('POST', '/journals/import', archive)['id']}"
        for format in FORMATS:
            waited = median(_export(player, path, format) for _ in range(runs))
            cpu, peak = _cost(
                [sys.executable, "-m", "benchmarks.books.ours", format, folder / "quest.json"], runs
            )
            growth = cpu / first.setdefault(format, cpu)
            target = f"{at_most(waited, 1, ' s')}; {at_most(peak, 300, ' MB')}"
            target = target if words == small else f"{growth:.1f}× the CPU; {at_most(growth, 10)}"
            result.rows.append((f"{words:,}", format, f"{waited:.2f}", f"{cpu:.3f}", f"{peak:.0f}", target))
            result.figures[f"{format}_{words}_seconds"] = waited
        their_cpu, their_peak = _cost(
            [peer, "-P", theirs.__file__, folder / "book.html"], runs if words == small else 1
        )
        target = f"{their_cpu / cpu:.1f}× our CPU; {at_least(their_cpu / cpu, 2)}"
        result.rows.append((f"{words:,}", "WeasyPrint", "", f"{their_cpu:.3f}", f"{their_peak:.0f}", target))
    for label, exports in (("idle", 0), ("during two PDFs", 2)):
        result.rows.append(
            (f"{words:,}", f"Slowest move, {label}", f"{_move(bench, player, path, exports):.3f}", "", "", "")
        )
    return result


def _install_weasyprint(folder: Path) -> Path:
    uv, python = [sys.executable, "-m", "uv", "--quiet"], folder / "peer/bin/python"
    subprocess.run([*uv, "venv", "--python", sys.executable, folder / "peer"], check=True)
    subprocess.run([*uv, "pip", "install", "--compile-bytecode", "--python", python, WEASYPRINT], check=True)
    return python


def _cost(command: Sequence[str | Path], runs: int) -> tuple[float, float]:
    taken = [subprocess.check_output(command, text=True).split() for _ in range(runs)]
    return median(float(cpu) for cpu, _ in taken), median(float(peak) for _, peak in taken)


def _is_done(player: Player, export_id: str) -> bool:
    export = player.ok("GET", f"/exports/{export_id}")
    if export["error"]:
        raise RuntimeError(export["error"])
    return bool(export["file"])


def _export(player: Player, path: str, format: str) -> float:
    started = time.perf_counter()
    export_id = player.ok("POST", f"{path}/exports", {"format": format})["id"]
    while not _is_done(player, export_id):
        time.sleep(0.02)
    return time.perf_counter() - started


def _move(bench: Bench, player: Player, path: str, exports: int) -> float:
    """The slowest move at a table, of all that are made while these exports are built."""
    group, slowest = bench.ours.group(), 0.0
    waiting = [player.ok("POST", f"{path}/exports", {"format": "pdf"})["id"] for _ in range(exports)]
    while waiting or not slowest:
        for _ in range(20):
            started = time.perf_counter()
            group.move(0, "table_talk", text="Who wants tea?")
            slowest = max(slowest, time.perf_counter() - started)
            time.sleep(0.02)
        waiting = [export_id for export_id in waiting if not _is_done(player, export_id)]
    return slowest
