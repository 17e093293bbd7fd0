"""A whole installation on loopback, built from the files in deploy/.

nginx with TLS > two web nodes > PgBouncer in transaction mode > Postgres, with a broker and two workers.
Each node and worker reaches the database and the broker by links of its own, which can go silent.
"""

import os
import secrets
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

from tests.faults.links import Link
from tests.support.throwaway import await_recovery, find, free_port, new_postgres, require

ROOT = Path(__file__).parents[2]
RATE_LIMIT_FACTOR = 3


class Service:
    """A process that can be stopped and started again."""

    def __init__(self, command, log, port=None, **options):
        self.command, self.log, self.port, self.options = command, log, port, options

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)
        return self

    def wait(self):
        while self.port:
            assert self.process.poll() is None, f"{self.log.stem} stopped:\n{self.log.read_text()[-3000:]}"
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
                break
            time.sleep(0.05)
        return self

    def stop(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        self.process.wait(60)


class Cluster(ExitStack):
    def start(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="trionfi-faults-")))
        self.folder.chmod(0o755)
        port = free_port()
        self.database_url, command, options = self.enter_context(new_postgres(port))
        self.postgres = self._run("postgres", command, port, signal.SIGQUIT, **options).wait()
        await_recovery(self.database_url)
        self.pooler = self._pooler(port, options.get("user")).wait()
        port = free_port()
        self.broker_program = find("valkey-server") or require("redis-server")
        command = [self.broker_program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        self.broker = self._run("broker", command, port, cwd=self.folder).wait()
        self._front_port, self.links = free_port(), {}
        self.address = f"https://127.0.0.1:{self._front_port}"
        self._secret_key, self.metrics_token = secrets.token_hex(32), secrets.token_hex(16)
        self.nodes = [self._node(f"web{number}") for number in (1, 2)]
        self.proxy = self._proxy().wait()
        self.await_nodes()
        self.workers = [self._trionfi(f"worker{number}", "worker") for number in (1, 2)]
        return self

    def await_nodes(self):
        for node in self.nodes:
            node.wait()
            while httpx.get(f"http://127.0.0.1:{node.port}/readyz", timeout=60, trust_env=False).is_error:
                time.sleep(0.1)

    def client(self):
        return httpx.Client(
            base_url=f"{self.address}/api/v1", verify=self._trust, timeout=60, trust_env=False
        )

    def query(self, sql, *parameters):
        with psycopg.connect(self.database_url, autocommit=True) as postgres:
            cursor = postgres.execute(sql, parameters)
            return cursor.fetchall() if cursor.description else None

    def environment(self, name):
        """Each process has a data folder of its own, as it would on a machine of its own."""
        links = self.links[name] = {
            "pooler": self._link(self.pooler),
            "postgres": self._link(self.postgres),
            "broker": self._link(self.broker),
        }
        by = lambda link: self.database_url.replace(f":{self.postgres.port}/", f":{link.port}/")  # noqa: E731
        return {
            "PATH": os.environ["PATH"],
            "TRIONFI_HOME": str(self.folder / name),
            "TRIONFI_URL": self.address,
            "TRIONFI_SECRET_KEY": self._secret_key,
            "TRIONFI_METRICS_TOKEN": self.metrics_token,
            "TRIONFI_SIGNUP": "open",
            "TRIONFI_RATE_LIMIT_FACTOR": str(RATE_LIMIT_FACTOR),
            "DATABASE_URL": by(links["pooler"]),
            "TRIONFI_DIRECT_DATABASE_URL": by(links["postgres"]),
            "CELERY_BROKER_URL": f"redis://127.0.0.1:{links['broker'].port}/0",
        }

    @contextmanager
    def silent(self, *targets, process=None):
        """The links to those targets, of one process or of all, carry nothing meanwhile."""
        names = [process] if process else self.links
        links = [self.links[name][target] for name in names for target in targets]
        for link in links:
            link.silence()
        yield
        for link in links:
            link.mend()

    def _link(self, service):
        return self.enter_context(closing(Link(service.port)))

    def command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *arguments]

    def _run(self, name, command, port, stop=signal.SIGKILL, **options):
        service = Service(command, self.folder / f"{name}.log", port, **options).start()
        self.callback(service.stop, stop)
        return service

    def _trionfi(self, name, *arguments, port=None):
        return self._run(name, self.command(*arguments), port, env=self.environment(name))

    def _node(self, name):
        port = free_port()
        return self._trionfi(name, "serve", "--no-worker", "--port", str(port), port=port)

    def _pooler(self, postgres_port, user):
        port, users, given = free_port(), self.folder / "userlist.txt", urlsplit(self.database_url)
        users.touch(0o600)
        users.write_text(f'"{given.username}" "{given.password}"\n')
        if user:
            shutil.chown(users, user)
        changes = {"port=5432": f"port={postgres_port}", "= 6432": f"= {port}", "/etc/pgbouncer": self.folder}
        file = self._adapted("pgbouncer.ini", changes)
        return self._run("pooler", [require("pgbouncer"), file], port, user=user, cwd=self.folder)

    def _proxy(self):
        options = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=trionfi"
            " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(
            [require("openssl"), *options.split()], cwd=self.folder, check=True, capture_output=True
        )
        self._trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        changes = {f"web{number}:8000": f"127.0.0.1:{node.port}" for number, node in enumerate(self.nodes, 1)}
        changes["listen 80"] = f"listen 127.0.0.1:{free_port()}"
        changes |= {"listen 443": f"listen 127.0.0.1:{self._front_port}"}
        site = self._adapted(
            "nginx.conf", changes | dict.fromkeys(("/etc/trionfi/tls", "/var/log/nginx"), self.folder)
        )
        spools = " ".join(
            f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (self.folder / "main.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
            f" http {{ access_log off; {spools} include {site}; }}"
        )
        command = [require("nginx"), "-e", "stderr", "-p", str(self.folder), "-c", "main.conf"]
        return self._run("proxy", command, self._front_port)

    def _adapted(self, name, changes):
        text = (ROOT / "deploy" / name).read_text()
        for old, new in changes.items():
            assert old in text, f"deploy/{name} has no {old}"
            text = text.replace(old, str(new))
        (self.folder / name).write_text(text)
        return str(self.folder / name)
