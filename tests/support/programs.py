"""Programs that a test needs. Without one the test is skipped, and in CI that skip is a failure."""

import os
import re

import pytest

from tests.support.throwaway import find

# CI runs the suite once on each database, so a test may sit out the run that is not its own.
OTHER_RUN = re.compile(r"Postgres|SQLite|DATABASE_URL|CELERY_BROKER_URL")


def program(name):
    """The program's path."""
    return find(name) or pytest.skip(f"needs {name}, which is not installed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


def _forbid_skip(report):
    if os.environ.get("CI") and report.skipped and not OTHER_RUN.search(str(report.longrepr)):
        report.outcome, report.longrepr = "failed", f"CI allows no such skip: {report.longrepr}"
    return report
