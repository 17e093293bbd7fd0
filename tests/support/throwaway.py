"""Runs a command beside a throwaway Postgres and Redis, with DATABASE_URL and CELERY_BROKER_URL set.

    python -m tests.support.throwaway -- pytest

Both listen on loopback only, and are deleted when the command ends.
"""

import argparse
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psycopg


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def find(program: str) -> str | None:
    """Debian keeps Postgres's server programs, and nginx and pgbouncer, off a user's PATH."""
    postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(program, path=os.pathsep.join([*postgres, os.environ["PATH"], "/usr/sbin"]))


def require(program: str) -> str:
    return find(program) or sys.exit(f"This needs {program}, which is not installed.")


@contextmanager
def running(
    command: Sequence[str], port: int, stop: int = signal.SIGTERM, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """Starts a server, and waits until it listens."""
    socket.create_server(("127.0.0.1", port)).close()  # Fails if the port is another server's.
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdout=log, stderr=log, **options) as server,
    ):
        try:
            while not _listens(port):
                if server.poll() is not None:
                    log.seek(0)
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read().decode()}")
                time.sleep(0.02)
            yield server
        finally:
            server.send_signal(stop)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def new_postgres(port: int, *, durable: bool = True) -> Iterator[tuple[str, list[str], dict[str, Any]]]:
    """Makes its files, and gives its URL, the command that starts it and that command's Popen options."""
    password = secrets.token_hex(12)
    as_owner: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}  # Postgres refuses root.
    with tempfile.TemporaryDirectory(prefix="trionfi-postgres-", dir="/var/tmp") as folder:
        Path(folder, "password").write_text(password)
        if as_owner:
            shutil.chown(folder, "postgres")
        options = "-D data -U trionfi -A scram-sha-256 --pwfile password -E UTF8 --locale C.UTF-8 --no-sync"
        subprocess.run(
            [require("initdb"), *options.split()],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **as_owner,
        )
        options = f"-D data -h 127.0.0.1 -p {port} -k {folder} -N 300 -B 512MB {'' if durable else '-F'}"
        url = f"postgres://trionfi:{password}@127.0.0.1:{port}/postgres"
        yield url, [require("postgres"), *options.split()], {"cwd": folder, **as_owner}


@contextmanager
def postgres(port: int = 0, *, durable: bool = True) -> Iterator[str]:
    """Gives its URL. Unless it is `durable`, commits do not wait for the disk."""
    port = port or free_port()
    with (
        new_postgres(port, durable=durable) as (url, command, options),
        running(command, port, signal.SIGINT, **options),
    ):
        await_recovery(url)
        yield url


def await_recovery(url: str) -> None:
    for _ in range(300):
        try:
            return psycopg.connect(url).close()
        except psycopg.OperationalError:
            time.sleep(0.1)
    raise TimeoutError("Postgres listens, but takes no connection.")


@contextmanager
def redis(port: int = 0) -> Iterator[str]:
    """Gives its URL."""
    port = port or free_port()
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with (
        tempfile.TemporaryDirectory() as folder,
        running([require("redis-server"), *options], port, cwd=folder),
    ):
        yield f"redis://127.0.0.1:{port}/0"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--postgres-port", type=int, default=0, help="any free one, unless given")
    parser.add_argument("--redis-port", type=int, default=0, help="any free one, unless given")
    parser.add_argument("command", nargs="+")
    given = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as servers:
        os.environ["DATABASE_URL"] = servers.enter_context(postgres(given.postgres_port, durable=False))
        os.environ["CELERY_BROKER_URL"] = servers.enter_context(redis(given.redis_port))
        return subprocess.call(given.command)


if __name__ == "__main__":
    sys.exit(main())
