import itertools
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.db import connection

from config import celery  # noqa: F401 - makes ours the default Celery app
from tests.support.clients import Caller
from tests.support.servers import Site
from tests.support.tables import gather

_unused_days = itertools.count(1)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Threads keep their connections, and Postgres drops no database that has any."""
    yield
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )


@pytest.fixture
def real_rates(settings, monkeypatch):
    """The default rate limits, in a window that nothing has used and that does not end during the test."""
    settings.RATE_LIMIT_FACTOR = 1
    now = next(_unused_days) * 86_400
    monkeypatch.setattr("doors.rates.time", SimpleNamespace(time=lambda: now))


@pytest.fixture
def new_caller(db):
    """Makes a signed-in user who calls Django in this process."""
    return lambda: Caller().sign_up()


@pytest.fixture
def caller(new_caller):
    return new_caller()


@pytest.fixture
def group(new_caller):
    """Three players with characters, before their first session."""
    return gather(new_caller)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    for_clients = {
        "TRIONFI_WEBHOOK_TARGETS": "loopback",
        "TRIONFI_CORS_ORIGINS": "https://APP.example.org/, capacitor://localhost",
    }
    with Site(tmp_path_factory.mktemp("site"), **for_clients) as site:
        yield site


@pytest.fixture(scope="session")
def server(site):
    """A real `trionfi serve`, shared by every test that needs a socket, a stream or a worker."""
    return site.serve()


@pytest.fixture
def new_live_caller(server):
    with ExitStack() as callers:
        yield lambda: callers.enter_context(Caller(server.address)).sign_up()


@pytest.fixture
def live_group(new_live_caller):
    return gather(new_live_caller)
