from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from doors.models import StoredFile
from play.books.model import Unwritable
from play.exports import tasks
from play.exports.models import Export
from play.exports.sources import FORMATS
from tests.support.jobs import run_jobs
from tests.support.journals import Diary


@pytest.fixture
def diary(caller):
    return Diary(caller, title='Sel "et"\r\n../Ωμέγα').with_knight()


def start(diary, format="markdown"):
    return f"/exports/{diary.caller.ok('POST', f'{diary.path}/exports', {'format': format})['id']}"


@pytest.mark.parametrize(
    ("format", "opening"),
    [("markdown", b"# Sel"), ("html", b"<!doctype"), ("pdf", b"%PDF"), ("epub", b"PK"), ("json", b"{")],
)
def test_an_export_is_pending_then_done(diary, caller, format, opening):
    path = start(diary, format)
    assert caller.refused("GET", f"{path}/file") == (409, "export_pending")
    run_jobs()
    export, file = caller.ok("GET", path), caller.get(f"{path}/file")
    assert (export["status"], export["progress"], export["size"]) == ("done", 100, len(file.content))
    assert export["filename"] == f"sel-et-ωμέγα.{FORMATS[format].extension}"
    assert file.content.startswith(opening)
    assert file.headers["Content-Disposition"].startswith("attachment")


def test_only_its_owner_downloads_it(diary, new_caller):
    path = start(diary)
    run_jobs()
    assert new_caller().refused("GET", f"{path}/file") == (404, "not_found")


def test_a_job_that_runs_twice_has_its_effect_once(diary, caller, monkeypatch):
    path, plain = start(diary), FORMATS["markdown"]

    def overtaken(book):
        monkeypatch.setitem(FORMATS, "markdown", plain)
        tasks.build_export.run(Export.objects.get().pk)
        return replace(plain.write(book), content=b"The slower run")

    monkeypatch.setitem(FORMATS, "markdown", replace(plain, write=overtaken))
    run_jobs()
    done = caller.ok("GET", path)
    tasks.build_export.run(done["id"])
    assert (caller.ok("GET", path), StoredFile.objects.count()) == (done, 1)
    assert caller.get(f"{path}/file").content.startswith(b"# Sel")


@pytest.mark.parametrize(
    ("error", "said"), [(Unwritable("No ink."), "No ink."), (KeyError("secret"), "(KeyError)")]
)
def test_a_failed_export_says_why_and_can_be_retried(diary, caller, monkeypatch, error, said):
    def fail(book):
        raise error

    with monkeypatch.context() as broken:
        broken.setitem(FORMATS, "markdown", replace(FORMATS["markdown"], write=fail))
        path = start(diary)
        run_jobs()
    failed = caller.ok("GET", path)
    assert (failed["status"], said in failed["error"], "secret" in failed["error"]) == ("failed", True, False)
    assert caller.ok("POST", f"{path}/retry")["status"] == "pending"
    run_jobs()
    assert caller.ok("GET", path)["status"] == "done"
    assert caller.refused("POST", f"{path}/retry") == (409, "not_failed")


def test_an_export_that_keeps_killing_its_worker_fails(diary, caller):
    path = start(diary)
    Export.objects.update(status="running", tries=tasks.MOST_TRIES)
    run_jobs()
    assert "worker stopped" in caller.ok("GET", path)["error"]


def test_old_files_expire(diary, caller):
    old, new = start(diary), start(diary)
    run_jobs()
    Export.objects.filter(pk=old.rpartition("/")[2]).update(expires=timezone.now() - timedelta(seconds=1))
    assert caller.refused("GET", f"{old}/file") == (409, "export_expired")
    tasks.expire_exports.run()
    assert [caller.ok("GET", path)["status"] for path in (old, new)] == ["expired", "done"]
    assert StoredFile.objects.count() == 1


def test_a_game_keeps_twenty_files_and_they_go_with_it(diary, caller):
    for _ in range(21):
        start(diary)
        run_jobs()
    assert StoredFile.objects.count() == len(caller.ok("GET", "/exports")["results"]) == 20
    caller.ok("DELETE", diary.path)
    assert StoredFile.objects.count() == 0
