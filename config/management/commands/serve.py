import os
import resource
import socket
from argparse import ArgumentParser
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from uvicorn.supervisors import Multiprocess

from config.migrating import migrate
from doors.heads import LimitedHeads


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}. Try another --port.") from None
    # Accepted sockets inherit it. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_streams() -> None:
    """Each is an open file, and a process starts with room for about a thousand."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # macOS names a limit that it does not grant.
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


class Command(BaseCommand):
    help = "Migrates the database, then runs the web server and the worker."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--processes", type=int, default=1, help="web processes")
        parser.add_argument("--no-worker", action="store_true", help="leave jobs to `trionfi worker`")

    def handle(self, *, host: str, port: int, processes: int, no_worker: bool, **_: Any) -> None:
        if processes < 1:
            raise CommandError("--processes must be 1 or more.")
        if no_worker and not settings.BROKER:
            raise CommandError("--no-worker needs CELERY_BROKER_URL, or no job would ever be done.")
        listener = listen(host, port)
        allow_many_streams()
        migrate()
        named = f"[{host}]" if ":" in host else host
        self.announce(f"http://{named}:{listener.getsockname()[1]}")
        self.stdout.flush()
        connections.close_all()
        if no_worker:
            os.environ["_TRIONFI_NO_WORKER"] = "1"
        config = uvicorn.Config(
            "config.asgi:application",
            workers=processes,
            lifespan="on",
            http=LimitedHeads,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.PROXIES,
            backlog=4096,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=10,
        )
        if processes > 1:
            os.environ["PYTHONSAFEPATH"] = "1"  # Or each would start with the working directory on its path.
            with TemporaryDirectory(prefix="trionfi-metrics-") as os.environ["PROMETHEUS_MULTIPROC_DIR"]:
                Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])

    def announce(self, address: str) -> None:
        self.stdout.write(f"Trionfi is at {address}/console/")
