import gzip
import os
import stat

import pytest
from django.core.management import CommandError

from config import backups
from tests.support.clients import Caller
from tests.support.servers import Site, stop
from tests.support.tables import Group, gather


def seen(group):
    return [(group.view(seat), group.events(seat)) for seat in range(3)]


def mid_game(server):
    group = gather(lambda: Caller(server.address).sign_up())
    group.play_until("turn")
    group.host.ok("POST", f"{group.path}/moves", TALK, headers=KEY)
    return group


TALK, KEY = {"type": "table_talk", "text": 'é\n"🂡\\'}, {"Idempotency-Key": "before the copy"}


def play_goes_on(group, before, server):
    moved = Group(group.id, [player.at(server.address) for player in group.players])
    assert seen(moved) == before
    assert moved.host.ok("POST", f"{group.path}/moves", TALK, headers=KEY) == before[0][0]
    assert moved.step()["version"] == before[0][0]["version"] + 1
    moved.admit(Caller(server.address).sign_up(), "spectator")


def test_a_backup_of_a_running_server_restores_and_play_goes_on(site, server, tmp_path):
    group, file = mid_game(server), tmp_path / "backup.gz"
    site.run("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with Site(tmp_path / "new") as new:
        new.run("restore", file)
        play_goes_on(group, seen(group), new.serve())


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs Postgres")
def test_a_game_moves_from_sqlite_to_postgres(tmp_path):
    with (
        Site(tmp_path, DATABASE_URL="", CELERY_BROKER_URL="") as old,
        Site(tmp_path, CELERY_BROKER_URL="") as new,
    ):
        group = mid_game(server := old.serve())
        before = seen(group)
        assert "Stop the server first" in new.fail("move_to_postgres")
        stop(server)
        new.run("move_to_postgres")
        play_goes_on(group, before, new.serve())


HEAD = b'{"trionfi": "backup", "format": 1, "migrations": [["accounts", "0001_initial"]]}\n'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a whole"),
        (b"not gzip", "not a whole"),
        (gzip.compress(HEAD, mtime=0)[:-4], "not a whole"),
        (gzip.compress(b'{"trionfi": "journal"}', mtime=0), "not a whole"),
        (gzip.compress(HEAD.replace(b"1,", b"2,"), mtime=0), "newer release"),
        (gzip.compress(HEAD.replace(b"0001", b"9999"), mtime=0), "newer release"),
        (gzip.compress(HEAD, mtime=0), "has users"),
    ],
    ids=["empty", "text", "cut short", "another file", "format", "migration", "in use"],
)
def test_a_restore_that_cannot_work_changes_nothing(caller, tmp_path, content, cause):
    (file := tmp_path / "backup").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        backups.restore(file)
    assert caller.ok("GET", "/me")
