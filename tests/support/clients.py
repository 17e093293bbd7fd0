"""Callers of the API, in this process or over a socket. Every REST reply is checked against the schema."""

import json
import secrets
from contextlib import contextmanager
from functools import cache

import httpx
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections

from tests.support.schema import check_reply

PASSWORD = "a long enough pass phrase"


@cache
def _django():
    handler = WSGIHandler()

    def application(environ, start_response):
        # A test's transaction must outlive its requests. Django's own test client connects these again.
        request_started.disconnect(close_old_connections)
        request_finished.disconnect(close_old_connections)
        return handler(environ, start_response)

    return application


class Caller(httpx.Client):
    """Paths are under /api/v1. With no address, it calls Django in this process."""

    def __init__(self, address=None):
        self.address = address
        self.site = address or "http://testserver"
        self.id = self.username = None
        super().__init__(
            base_url=f"{self.site}/api/v1",
            transport=httpx.HTTPTransport(verify=False) if address else httpx.WSGITransport(_django()),
            event_hooks={"response": [check_reply]},
            timeout=60,
            trust_env=False,
        )

    def sign_up(self, name="player"):
        self.username = f"{name}-{secrets.token_hex(3)}"
        self.id = self.ok("POST", "/users", {"username": self.username, "password": PASSWORD})["id"]
        return self.sign_in(self.username)

    def sign_in(self, username):
        self.username = username
        self.token = self.ok("POST", "/tokens", {"username": username, "password": PASSWORD, "name": "test"})
        self.headers["Authorization"] = f"Bearer {self.token['token']}"
        return self

    def at(self, address):
        """The same user and token, calling another server."""
        twin = Caller(address)
        twin.id, twin.username, twin.token = self.id, self.username, self.token
        twin.headers["Authorization"] = self.headers["Authorization"]
        return twin

    def ok(self, method, path, body=None, **options):
        response = self.request(method, path, json=body, **options)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def refused(self, method, path, body=None, **options):
        """The status and code of a refusal."""
        response = self.request(method, path, json=body, **options)
        assert response.is_error, f"{method} {path} was accepted"
        return response.status_code, response.json()["code"]

    def graphql(self, query, **variables):
        return self.post(f"{self.site}/graphql", json={"query": query, "variables": variables}).json()

    @contextmanager
    def listen(self, path, method="GET", **options):
        """Opens a stream, and gives an iterator over its messages' data."""
        with self.stream(method, path, **options) as response:
            assert response.status_code == 200, response.read()
            yield (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))
