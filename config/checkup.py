"""What `trionfi doctor` examines. Each check tries the real thing."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

import psycopg
from django.conf import settings
from django.core import checks, mail
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config import celery, environment
from doors.connections import is_pooled
from play.books import pdf
from play.books.model import Book, Chapter
from play.models import Job
from play.tasks import answer_the_doctor

WORKER_SECONDS = 10
SCRIPTS = "A Ω Я א ع क ก 星 ほ 별 🌙"


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "warn", "FAIL"]
    detail: str


def examine() -> Iterator[tuple[str, Finding]]:
    subjects: dict[str, Callable[[], Iterator[Finding]]] = {
        "database": _database,
        "broker": _broker,
        "worker": _worker,
        "mail": _mail,
        "fonts": _fonts,
        "settings": _settings,
    }
    for subject, check in subjects.items():
        try:
            for finding in check():
                yield subject, finding
        except Exception as error:
            yield subject, Finding("FAIL", " ".join(str(error).split()) or type(error).__name__)


def _database() -> Iterator[Finding]:
    yield Finding("ok", f"{connection.display_name} {'.'.join(map(str, connection.get_database_version()))}")
    executor = MigrationExecutor(connection)
    if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        yield Finding("FAIL", f"{len(plan)} migrations are not applied. `trionfi serve` applies them.")
    if connection.vendor == "postgresql":
        yield from _postgres()


def _postgres() -> Iterator[Finding]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, setting FROM pg_settings")
        given = dict(cursor.fetchall())
    for name in ("fsync", "synchronous_commit"):
        if given[name] == "off":
            yield Finding("FAIL", f"{name} is off, so a crash can lose moves. Turn it on.")
    for name, needed in (("server_encoding", "UTF8"), ("default_transaction_isolation", "read committed")):
        if given[name] != needed:
            yield Finding("FAIL", f"{name} is {given[name]}. It must be {needed}.")
    if settings.DIRECT_DATABASE_URL and not _is_heard_directly():
        yield Finding("FAIL", "TRIONFI_DIRECT_DATABASE_URL must name the same database, without the pooler.")
    if not is_pooled(connection.connection):
        return
    for name in ("idle_in_transaction_session_timeout", "lock_timeout"):
        if given[name] == "0":
            yield Finding("warn", f"A lost node's locks can stop a game. Set {name} in the pooler.")
    if not settings.DIRECT_DATABASE_URL:
        yield Finding("warn", "Through a pooler, streams poll. Set TRIONFI_DIRECT_DATABASE_URL.")


def _is_heard_directly() -> bool:
    with (
        suppress(psycopg.OperationalError),
        psycopg.connect(settings.DIRECT_DATABASE_URL, autocommit=True, connect_timeout=5) as direct,
    ):
        if not is_pooled(direct):
            direct.execute("LISTEN trionfi_doctor")
            connection.cursor().execute("NOTIFY trionfi_doctor")
            return bool(list(direct.notifies(timeout=2, stop_after=1)))
    return False


def _broker() -> Iterator[Finding]:
    if not settings.BROKER:
        yield Finding("ok", "None is set, so each web process runs jobs itself.")
        return
    with celery.app.connection_for_write() as broker:
        broker.ensure_connection(max_retries=0)
        yield Finding("ok", broker.as_uri())


def _worker() -> Iterator[Finding]:
    started, job = time.monotonic(), Job.objects.filter(pk=answer_the_doctor.enqueue().pk)
    while not (done := job.filter(status=Job.Status.DONE).exists()):
        if time.monotonic() - started > WORKER_SECONDS:
            break
        time.sleep(0.05)
    job.delete()
    if done:
        yield Finding("ok", f"A job was done in {time.monotonic() - started:.1f} seconds.")
    else:
        yield Finding(
            "FAIL", f"No job was done in {WORKER_SECONDS} seconds. Start `trionfi serve` or `worker`."
        )
    if failed := Job.objects.filter(status=Job.Status.FAILED).count():
        yield Finding("warn", f"{failed} jobs have failed for good. /admin/ lists them, and can retry them.")


def _mail() -> Iterator[Finding]:
    if not settings.SENDS_MAIL:
        yield Finding("warn", "TRIONFI_MAIL_URL is not set, so no mail is sent.")
        return
    with mail.get_connection():
        yield Finding("ok", f"{settings.EMAIL_HOST} answers.")


def _fonts() -> Iterator[Finding]:
    written = pdf.write(Book(id="doctor", title=SCRIPTS, chapters=[Chapter("A page", [])]))
    for warning in written.warnings:
        yield Finding("warn", warning)
    if not written.warnings:
        yield Finding("ok", "A PDF was set in European, Middle Eastern and Asian scripts, and emoji.")


def _settings() -> Iterator[Finding]:
    for name in sorted(os.environ.keys() - environment.NAMES):
        if name.startswith("TRIONFI_"):
            meant = "".join(f" Is it {near}?" for near in get_close_matches(name, environment.NAMES, 1))
            yield Finding("warn", f"{name} is not a setting.{meant}")
    if connection.vendor == "postgresql" and not environment.text("TRIONFI_SECRET_KEY"):
        yield Finding("warn", "The secret key is this machine's own. Give all nodes one TRIONFI_SECRET_KEY.")
    if settings.LOG_LEVEL == "debug":
        yield Finding("warn", "With TRIONFI_LOG=debug, an error in the log may show a hand or a journal.")
    if settings.RATE_LIMIT_FACTOR > 10:
        yield Finding("warn", "TRIONFI_RATE_LIMIT_FACTOR also loosens the limit on guessing passwords.")
    if settings.WEBHOOK_TARGETS != "public":
        yield Finding("warn", "TRIONFI_WEBHOOK_TARGETS lets any user post to addresses that are not public.")
    if settings.PUBLIC_URL.startswith("http:"):
        yield Finding("FAIL", "TRIONFI_URL is not https, so passwords and hands travel in the clear.")
        return
    for message in checks.run_checks(include_deployment_checks=bool(settings.PUBLIC_URL)):
        if message.is_serious(checks.WARNING) and not message.is_silenced():
            yield Finding("FAIL" if message.is_serious() else "warn", f"{message.id}: {message.msg}")
    yield Finding("ok", f"Serving {settings.PUBLIC_URL or 'this machine alone: TRIONFI_URL is not set'}.")
