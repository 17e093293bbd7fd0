from contextlib import ExitStack

import pytest
from django.core.signals import request_finished, request_started
from django.db import close_old_connections

from config import celery  # noqa: F401 - makes ours the default Celery app
from tests.support.clients import Caller
from tests.support.servers import Site
from tests.support.tables import gather

# A test's transaction must outlive its requests, as it does with Django's own test client.
request_started.disconnect(close_old_connections)
request_finished.disconnect(close_old_connections)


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
    with Site(tmp_path_factory.mktemp("site")) as site:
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
