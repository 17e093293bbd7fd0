"""What only a real socket shows."""

import socket
from urllib.parse import urlsplit

import pytest

from config.management.commands.serve import listen
from tests.support.clients import Caller


@pytest.fixture
def anyone(server):
    with Caller(server.address) as caller:
        yield caller


def test_an_accepted_socket_sends_without_delay():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_the_server_listens_on_loopback_and_answers_only_to_its_own_name(server, anyone):
    assert urlsplit(server.address).hostname == "127.0.0.1"
    assert anyone.refused("GET", "/me", headers={"Host": "elsewhere.example"}) == (400, "malformed")


@pytest.mark.parametrize(
    "request_head",
    [
        b"GET /api/v1/me?%ff=\xff HTTP/1.1",
        b"GET /api/v1/campaigns/%ff%00%ed%a0%80/table HTTP/1.1\r\nAuthorization: Bearer \xff",
        b"POST /api/v1/tokens?a=b HTTP/1.1\r\nContent-Type: text/plain; charset=hex",
        b"POST /graphql HTTP/1.1\r\nContent-Type: a; b*=nothing''%41",
        b"GET /graphql?query=%7B&variables=%7B HTTP/1.1",
        b'GET /api/v1/me HTTP/1.1\r\nCookie: sessionid="12345678\\000"',
        b"BREW /api/v1/me HTTP/1.1",
        b"OPTIONS * HTTP/1.1",
        b"GET /static/../%2e%2e/secret-key HTTP/1.1",
        b"POST /admin/login/ HTTP/1.1\r\nContent-Type: multipart/form-data",
        b"GET /api/v1/me HTTP/1.1\r\nX-Forwarded-For: ::%\xff\r\nIf-Match: \xb2",
    ],
)
def test_a_garbled_request_is_the_clients_fault(server, request_head):
    with socket.create_connection(("127.0.0.1", urlsplit(server.address).port), timeout=60) as link:
        link.sendall(request_head + b"\r\nHost: localhost\r\n\r\n")
        assert link.recv(100).startswith(b"HTTP/1.1 4")


def test_a_request_has_an_id_and_keeps_its_proxys(anyone):
    given = ("", "not usable", "from-the-proxy")
    names = [anyone.get("/me", headers={"X-Request-ID": name}).headers["X-Request-ID"] for name in given]
    assert len(set(names)) == 3
    assert set(names) & set(given) == {"from-the-proxy"}
