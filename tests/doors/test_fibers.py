"""Django's database code on the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest
import uvloop
from django.db import OperationalError, connection, transaction

from accounts.models import User
from doors import wire
from doors.connections import after_commit, current, freshen
from doors.fibers import Fibers
from doors.handlers import is_brief
from doors.prepared import fetch_one
from tests.support.tables import gather

on_postgres = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite uses threads")


@pytest.fixture
def with_fibers(transactional_db, monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # So that it is put back.
    used = set()

    def work(function, *arguments):
        used.add(current())
        freshen()
        return function(*arguments)

    async def start(test, count):
        fibers = Fibers(count)
        try:
            await test(lambda *call: fibers.run(work, *call))
        finally:
            for database in used:
                database.close()

    return lambda test, count=2: uvloop.run(start(test, count))


@on_postgres
def test_a_fiber_that_waits_lets_another_run_and_keeps_its_transaction_apart(with_fibers):
    committed = []

    def hold():
        with transaction.atomic():
            User.objects.create(username="unseen")
            after_commit(lambda: committed.append("unseen"))
            fetch_one("SELECT 1 FROM pg_advisory_xact_lock(7)", ())

    async def test(run):
        await asyncio.to_thread(gate.execute, "SELECT pg_advisory_lock(7)")
        held = run(hold)
        while not (await run(fetch_one, "SELECT count(*) FROM pg_locks WHERE NOT granted", ()))[0]:
            await asyncio.sleep(0.01)
        assert (await run(User.objects.count), committed) == (0, [])
        gate.close()
        await held
        assert (await run(User.objects.count), committed) == (1, ["unseen"])

    with psycopg.connect(autocommit=True, **connection.get_connection_params()) as gate:
        with_fibers(test)


@on_postgres
def test_more_work_than_fibers_waits_its_turn(with_fibers):
    async def test(run):
        rows = await asyncio.gather(
            *[run(fetch_one, "SELECT %s::int, pg_backend_pid()", [n]) for n in range(20)]
        )
        assert ([number for number, _ in rows], len({pid for _, pid in rows})) == ([*range(20)], 2)

    with_fibers(test)


@on_postgres
def test_values_larger_than_a_sockets_buffer_go_both_ways(with_fibers):
    value = bytes(range(256)) * 80_000

    async def test(run):
        assert await run(fetch_one, "SELECT %s::bytea", [value]) == (value,)

    with_fibers(test)


@on_postgres
def test_a_lost_connection_fails_one_piece_of_work_and_leaks_no_socket(with_fibers):
    async def test(run):
        await run(fetch_one, "SELECT 1", ())
        files = psutil.Process().num_fds()
        for _ in range(3):
            with pytest.raises(OperationalError):
                await run(fetch_one, "SELECT pg_terminate_backend(pg_backend_pid())", ())
            assert await run(fetch_one, "SELECT 1", ()) == (1,)
        assert psutil.Process().num_fds() == files

    with_fibers(test, 1)


@on_postgres
def test_a_move_that_waits_for_a_lock_holds_up_no_other_table(site, live_group, new_live_caller):
    other = gather(new_live_caller)
    with ThreadPoolExecutor(1) as thread, psycopg.connect(site.environment["DATABASE_URL"]) as holder:
        holder.execute("SELECT FROM play_log WHERE id = %s FOR UPDATE", [live_group.id])
        waiting = thread.submit(live_group.move, 0, "table_talk", text="held up")
        while not holder.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount:
            assert not waiting.done()
        other.move(0, "table_talk", text="not held up")
        assert not waiting.done()
        holder.commit()
        assert waiting.result()["version"] == live_group.view()["version"]


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("POST", "/api/v1/campaigns/any/moves", True),
        ("GET", "/api/v1/campaigns/any/table", True),
        ("DELETE", "/api/v1/campaigns/any/table", False),
        ("POST", "/api/v1/tokens", False),
        ("GET", "/api/v1/nowhere", False),
        ("GET", "/console/", False),
        ("POST", "/graphql", False),
    ],
)
def test_only_brief_routes_are_run_on_the_loop(method, path, expected):
    assert is_brief(method, path, b"\xff") == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('{ table(campaign: "a") { version } }', True),
        ('mutation { makeMove(campaign: "a", body: {}) { version } }', True),
        ('{ table(campaign: "a") { version } me { username } }', False),
        ('query A { table(campaign: "a") { version } } query B { me { username } }', False),
        ("{ ...on Query { me { username } } }", False),
        ("{ __schema { types { name } } }", False),
    ],
)
def test_a_query_is_run_on_the_loop_once_it_is_known_to_be_brief(client, db, query, expected):
    body = wire.encode({"query": query, "operationName": "A" if "query A" in query else None})
    assert not is_brief("POST", "/graphql", body)
    assert client.post("/graphql", body, content_type="application/json").status_code == 200
    assert is_brief("POST", "/graphql", body) == expected
