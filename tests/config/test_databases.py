import os
import secrets
import sqlite3
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection
from django.db.backends.signals import connection_created

from doors.checkpoints import checkpoint
from doors.models import Receipt
from tests.support.clients import Caller
from tests.support.servers import Site
from tests.support.tables import gather

on_postgres = pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs Postgres")


def test_other_users_cannot_read_sqlite_in_a_folder_that_they_can_enter(tmp_path):
    tmp_path.chmod(0o755)
    with Site(tmp_path, DATABASE_URL="", CELERY_BROKER_URL="") as site:
        site.serve()
        assert [file.stat().st_mode & 0o007 for file in tmp_path.glob("trionfi.sqlite3*")] == [0, 0, 0]


def test_a_server_cuts_sqlites_log_back_and_keeps_what_was_in_it(tmp_path):
    with Site(tmp_path, DATABASE_URL="", CELERY_BROKER_URL="") as site, ExitStack() as callers:
        address, log = site.serve().address, tmp_path / "trionfi.sqlite3-wal"
        group, said = gather(lambda: callers.enter_context(Caller(address)).sign_up()), []
        for is_over in (False, True):
            while (log.stat().st_size > 4_000_000) == is_over:
                said.append(secrets.token_hex(5000))
                group.move(0, "table_talk", text=said[-1])
                assert len(said) < 3000
        assert [event["words"] for event in group.events()[-len(said) :]] == said


@pytest.mark.skipif(connection.vendor != "sqlite", reason="needs SQLite")
def test_nothing_can_commit_during_a_checkpoint(transactional_db):
    file, refusals = connection.settings_dict["NAME"], []

    def try_to_write(execute, sql, *rest):
        with closing(sqlite3.connect(file, timeout=0)) as other, pytest.raises(sqlite3.OperationalError):
            other.execute("BEGIN IMMEDIATE")
        refusals.append(sql)
        return execute(sql, *rest)

    def overhear(connection, **_):
        connection.execute_wrappers.append(try_to_write)

    assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    Receipt.objects.create(key="large", reply=bytes(5_000_000))
    connection_created.connect(overhear)
    try:
        checkpoint()
    finally:
        connection_created.disconnect(overhear)
    assert refusals == ["PRAGMA wal_checkpoint(PASSIVE)"]


@on_postgres
@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("OWNER {name} ENCODING LATIN1 LOCALE 'C' TEMPLATE template0", "It must be in UTF8."),
        ("", "Make it the database's owner."),
    ],
)
def test_an_unfit_database_stops_the_start_with_one_line(tmp_path, options, complaint):
    name, url = f"unfit_{secrets.token_hex(4)}", urlsplit(os.environ["DATABASE_URL"])
    with psycopg.connect(url.geturl(), autocommit=True) as postgres, Site(tmp_path) as site:
        if not options and postgres.info.server_version < 150000:
            pytest.skip("before Postgres 15, every user may create tables")
        postgres.execute(f"CREATE USER {name} PASSWORD '{name}'")
        site.callback(postgres.execute, f"DROP USER {name}")
        postgres.execute(f"CREATE DATABASE {name} {options.format(name=name)}")
        site.callback(postgres.execute, f"DROP DATABASE {name} WITH (FORCE)")
        site.environment["DATABASE_URL"] = f"postgres://{name}:{name}@{url.hostname}:{url.port}/{name}"
        (line,) = site.fail("serve", "--port", "0").splitlines()
    assert line.startswith("trionfi: DATABASE_URL")
    assert line.endswith(complaint)


@on_postgres
def test_the_doctor_finds_a_direct_address_that_is_another_databases(site, server, monkeypatch):
    monkeypatch.setitem(site.environment, "TRIONFI_DIRECT_DATABASE_URL", os.environ["DATABASE_URL"])
    assert "FAIL  database  TRIONFI_DIRECT_DATABASE_URL" in site.fail("doctor")


@on_postgres
def test_a_move_does_not_wait_without_end_for_a_lost_nodes_lock(site, live_group):
    talk = {"type": "table_talk", "text": "Is anyone there?"}
    with psycopg.connect(site.environment["DATABASE_URL"]) as lost:
        lost.execute("SELECT 1 FROM play_log WHERE id = %s FOR UPDATE", [live_group.id])
        assert live_group.host.refused("POST", f"{live_group.path}/moves", talk) == (503, "unavailable")
    live_group.move(0, **talk)
