"""Real servers under a cap on memory and on time. Linux only."""

import re
import resource
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.support.clients import Caller
from tests.support.servers import Site

MEMORY_CAP, SECONDS_CAP = 1024**3, 600


@contextmanager
def _capped_server(home, memory=MEMORY_CAP, **environment):
    with Site(home, TRIONFI_LOG="warning", **environment) as site:
        server = site.serve()
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (memory, memory))
        yield server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with _capped_server(tmp_path_factory.mktemp("capped")) as server:
        yield server


@pytest.fixture
def capped(request, tmp_path):
    """Makes callers of a capped server. A heavy trial has one to itself, so that the peak is its own."""
    with ExitStack() as held:
        if own := request.node.get_closest_marker("alone") or request.node.get_closest_marker("heavy"):
            server = held.enter_context(_capped_server(tmp_path, **own.kwargs))
        else:
            server = request.getfixturevalue("shared_server")

        def new_caller():
            caller = held.enter_context(Caller(server.address))
            caller.timeout = None
            return caller.sign_up()

        killer, began = threading.Timer(SECONDS_CAP, server.kill), time.monotonic()
        killer.start()
        held.callback(killer.cancel)
        yield new_caller
        assert server.poll() is None, "the server passed a cap"
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) // 1024
        request.node.user_properties.append(("cost", f"{time.monotonic() - began:6.1f} s {peak:5} MiB"))


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("", ()):
        if cost := dict(report.user_properties).get("cost"):
            terminalreporter.write_line(f"{cost}  {report.nodeid.partition('::test_')[2]}")
        if note := dict(report.user_properties).get("note"):
            terminalreporter.write_line(f"{'':20}{note}")
