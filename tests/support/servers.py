"""Real `trionfi` processes, on a database of their own.

With DATABASE_URL set, that is a new database on the same Postgres. With CELERY_BROKER_URL set, jobs go
through that broker to a separate `trionfi worker`.
"""

import os
import re
import secrets
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

TRIONFI = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


class Site(ExitStack):
    def __init__(self, home, trionfi=TRIONFI, **environment):
        super().__init__()
        self.trionfi = trionfi
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "TRIONFI_HOME": str(home),
            "TRIONFI_LOG": "debug",
            "TRIONFI_SIGNUP": "open",
            "TRIONFI_RATE_LIMIT_FACTOR": "1000",
            "TRIONFI_QUEUE": f"test-{secrets.token_hex(4)}",
            **environment,
        }
        if url := self.environment.get("DATABASE_URL"):
            self.environment["DATABASE_URL"] = self.enter_context(_new_database(url))
        self.worker = None

    def start(self, *arguments):
        process = subprocess.Popen(
            [*self.trionfi, *arguments], env=self.environment, stdout=subprocess.PIPE, text=True
        )
        self.callback(stop, process)
        return process

    def run(self, *arguments):
        return subprocess.run(
            [*self.trionfi, *arguments], env=self.environment, capture_output=True, text=True, check=True
        ).stdout

    def fail(self, *arguments):
        """What a command that must fail says."""
        ended = subprocess.run(
            [*self.trionfi, *arguments], env=self.environment, capture_output=True, text=True
        )
        assert ended.returncode, ended.stdout
        return ended.stdout + ended.stderr

    def serve(self, command="serve"):
        """Starts a web process. It has an `address`, and the `greeting` that it printed."""
        has_broker = bool(self.environment.get("CELERY_BROKER_URL"))
        process = self.start(command, "--port", "0", *(["--no-worker"] if has_broker else []))
        process.greeting = ""
        while not (found := re.search(r"(http://\S+)/console/", process.greeting)):
            line = process.stdout.readline()
            assert line, "the server stopped before it started"
            process.greeting += line
        process.address = found[1]
        if has_broker and self.worker is None:
            self.worker = self.start("worker")
        httpx.get(f"{process.address}/readyz", timeout=120, trust_env=False).raise_for_status()
        return process


def stop(process):
    process.terminate()
    try:
        process.wait(20)
    finally:
        process.kill()
        process.stdout.close()


@contextmanager
def _new_database(url):
    name = f"trionfi_site_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
