"""pgbench running the statements of a real move: what the database allows, with no server in front."""

import re
import subprocess
from collections.abc import Callable
from statistics import median
from typing import Any

from django.db import connection
from django.test import Client

from benchmarks import crowds
from benchmarks.bench import Bench
from benchmarks.load import TABLES
from benchmarks.results import Result, spread
from tests.support.tables import Group
from tests.support.throwaway import require

VERSION, LAST_EVENT = 700_000, 900_000
"""Numbers that nothing else in a move has, so that they can be found among its parameters."""


async def run(bench: Bench) -> Result:
    ours, group = bench.ours, bench.ours.group()
    await bench.play(ours, await ours.sit([group]), 20)
    script, variables = _script(group)
    url = ours.site.environment["DATABASE_URL"]
    command = [require("pgbench"), "-n", "-Mprepared", f"-c{TABLES}", "-j2", f"-T{bench.size(2, 1)}", "-f-"]
    floors, rates = [], []
    for _ in range(bench.size(5, 1)):
        report = subprocess.check_output([*command, *variables, url], input=script, text=True)
        floors.append(float(re.findall(r"tps = ([\d.]+)", report)[0]))
        rates.append((await bench.play(ours, await ours.tables(bench.size(TABLES, 2)))).rate)
    _check_that_it_moved(group)
    return Result(
        ("Work", "Moves a second", "Share of the floor"),
        [
            (f"pgbench, {TABLES} clients", spread(floors), ""),
            (f"Trionfi REST, {TABLES} tables", spread(rates), f"{median(rates) / median(floors):.0%}"),
        ],
    )


def _script(group: Group) -> tuple[str, list[str]]:
    """Each of pgbench's clients makes the same move over and over, at its own copy of the table."""
    from play.models import Log

    Log.objects.filter(pk=group.id).update(version=VERSION, last_event=LAST_EVENT)
    crowds.copy_campaign(group, TABLES)
    seat, move = group.next_move()
    player = group.players[seat]
    variables: list[str] = []

    def as_pgbench(value: Any) -> str:
        if value in (group.id, player.user.pk):
            return f"((:client_id + 1) || '{crowds.id_in_copy(value, 0)[1:]}')"
        if value == VERSION:
            return ":version"
        if isinstance(value, int) and value >= LAST_EVENT:
            return f"(:last_event + {value - LAST_EVENT})"
        name = f"p{len(variables)}"
        variables.append(f"-D{name}=" + (f"\\x{value.hex()}" if isinstance(value, bytes) else str(value)))
        sql = f":{name}"
        for number in re.findall(r"\[(9000\d\d),", value) if isinstance(value, str) else ():
            sql = f"replace({sql}, '[{number},', '[' || {as_pgbench(int(number))} || ',')"
        return sql

    lines = []
    for sql, parameters in _statements(group, player.token, move):
        end = " \\gset" if sql.split()[:2] == ["SELECT", "version,"] else ";"
        lines.append(" ".join(sql.split()) % tuple(map(as_pgbench, parameters)) + end)
    return "\n".join(lines), variables


def _statements(group: Group, token: str, move: object) -> list[tuple[str, Any]]:
    statements = []

    def record(execute: Callable[..., Any], sql: str, parameters: Any, *rest: Any) -> Any:
        statements.append((sql, parameters))
        return execute(sql, parameters, *rest)

    client = Client(headers={"Authorization": f"Bearer {token}", "Host": "127.0.0.1"})
    with connection.execute_wrapper(record):
        reply = client.post(f"/api/v1{group.path}/moves", move, content_type="application/json")
    if reply.status_code != 200:
        raise RuntimeError(reply.text)
    return statements[:3]  # The token, the load and the store, without any effect that this move had.


def _check_that_it_moved(group: Group) -> None:
    from play.models import Entry

    if not Entry.objects.filter(log=crowds.id_in_copy(group.id, TABLES), version=VERSION + 2).exists():
        raise RuntimeError("pgbench stored no moves.")
