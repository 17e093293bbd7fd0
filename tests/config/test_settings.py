import json
import logging
import os
import runpy
import stat
from importlib.metadata import version

import pytest
from django.core import checks
from django.core.exceptions import ImproperlyConfigured

from config import environment
from doors.logs import JsonLines
from tests.support.servers import Site


@pytest.fixture
def load(monkeypatch, tmp_path):
    """The settings that an environment gives."""

    def load(**variables):
        monkeypatch.setattr(os, "environ", {"TRIONFI_HOME": str(tmp_path / "home"), **variables})
        return runpy.run_module("config.settings")

    return load


pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")


def test_with_nothing_set_the_server_is_safe(load):
    given = load()
    assert (given["DEBUG"], given["SIGNUP"], given["METRICS_TOKEN"]) == (False, "invite", "")
    assert set(given["ALLOWED_HOSTS"]) == {"127.0.0.1", "localhost", "[::1]"}
    assert len(given["SECRET_KEY"]) >= 50
    assert load()["SECRET_KEY"] == given["SECRET_KEY"]
    assert stat.S_IMODE(given["HOME"].stat().st_mode) == 0o700
    assert stat.S_IMODE((given["HOME"] / "secret-key").stat().st_mode) == 0o600


def test_an_https_address_passes_djangos_deployment_checks(load, settings):
    for name, value in load(TRIONFI_URL="https://Play.example.org/").items():
        if name.startswith(("SECURE_", "SESSION_", "CSRF_", "ALLOWED_")):
            setattr(settings, name, value)
    assert "play.example.org" in settings.ALLOWED_HOSTS
    assert [
        fault for fault in checks.run_checks(include_deployment_checks=True) if not fault.is_silenced()
    ] == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TRIONFI_HOME", "/dev/null/home"),
        ("TRIONFI_SIGNUP", "yes"),
        ("TRIONFI_RATE_LIMIT_FACTOR", "nan"),
        ("TRIONFI_THREADS", "0.5"),
        ("TRIONFI_URL", "play.example.org"),
        ("TRIONFI_URL", "https://example.org/trionfi"),
        ("TRIONFI_PROXIES", "*"),
        ("TRIONFI_SECRET_KEY", "hunter2"),
        ("TRIONFI_MAIL_URL", "smtp://me:hunter2@host:port"),
        ("TRIONFI_MAIL_URL", "smtp://me:hunter2@host"),
        ("DATABASE_URL", "mysql://me:hunter2@host/name"),
        ("DATABASE_URL", "postgres://me:hunter2/@host/name"),
        ("DATABASE_URL", "postgres://me:hunter2@host"),
        ("DATABASE_URL", "sqlite://"),
        ("CELERY_BROKER_URL", "localhost:6379"),
        ("CELERY_BROKER_URL", "redis://:hunter2@host/jobs"),
        ("DATABASE_URL", "postgres://me:hunter2@host/name?sslmod=require"),
        ("TRIONFI_DIRECT_DATABASE_URL", "postgres://me:hunter2@host/name?pool=true"),
        ("TRIONFI_MAIL_FROM", "Trionfi"),
    ],
)
def test_a_wrong_setting_is_named_and_a_password_is_not(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} ") as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_the_manuals_settings_are_taken(load):
    given = load(
        DATABASE_URL="postgres://me:pw@host/name?sslmode=verify-full",
        CELERY_BROKER_URL="redis+socket:///run/redis.sock",
        TRIONFI_MAIL_FROM="The Table <play@example.org>",
    )
    assert given["DATABASES"]["default"]["OPTIONS"]["sslmode"] == "verify-full"


def test_a_wrong_setting_stops_the_start_with_one_line(tmp_path):
    with Site(tmp_path, TRIONFI_SIGNUP="yes", DATABASE_URL="") as site:
        assert site.fail("serve") == "trionfi: TRIONFI_SIGNUP is 'yes'. It must be one of: invite, open.\n"


def test_the_command_gives_its_own_version_and_subcommands(tmp_path):
    with Site(tmp_path, DATABASE_URL="") as site:
        assert site.run("--version") == f"trionfi {version('trionfi')}\n"
        usage = site.run()
        assert site.run("help") == usage
        assert "flush" in site.run("help", "--commands")
    assert [f"  {name} " in usage for name in ("serve", "createsuperuser", "flush")] == [True, True, False]


def test_every_setting_is_in_the_manual(request):
    manual = (request.config.rootpath / "docs/configuration.md").read_text()
    assert [name for name in environment.NAMES if f"`{name}`" not in manual] == []


def test_a_log_line_has_an_errors_place_and_not_its_message():
    try:
        {}["cups-7"]
    except KeyError as error:
        failure = (KeyError, error, error.__traceback__)
    record = logging.LogRecord("django.request", logging.ERROR, "", 0, "Failed: %s", ("/code",), failure)
    line = JsonLines().format(record)
    assert "cups-7" not in line
    assert "/code" not in line
    assert "test_a_log_line" in json.loads(line)["errors"][0]["trace"][0]


def test_no_code_is_taken_from_the_working_directory(tmp_path, monkeypatch):
    for name in ("play", "webhooks", "selectors", "uvloop"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('a stray file ran')")
    monkeypatch.chdir(tmp_path)
    with Site(tmp_path / "home") as site:
        assert site.serve().poll() is None
