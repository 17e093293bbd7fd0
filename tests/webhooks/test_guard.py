"""The guard against private addresses, with a mocked resolver and transport: nothing leaves the process."""

import socket
from types import SimpleNamespace

import pytest

from tests.support.jobs import run_jobs
from webhooks.tasks import look_for_deliveries

PUBLIC = "93.184.216.34"
PRIVATE = [
    "10.1.2.3",
    "172.16.0.9",
    "192.168.1.1",
    "169.254.7.7",
    "100.64.0.1",
    "0.0.0.0",
    "224.0.0.9",
    "fd00::1",
    "fe80::1",
    "::ffff:10.0.0.1",
]
LOOPBACK = ["127.0.0.1", "::1"]


@pytest.fixture(autouse=True)
def network(monkeypatch):
    """Names resolve to `answers` in turn. Each connection is noted in `dialled`, and refused."""
    mock = SimpleNamespace(answers=[], dialled=[])

    def resolve(host, port, *_, **__):
        address = mock.answers.pop(0)
        return [
            (
                socket.AF_INET6 if ":" in address else socket.AF_INET,
                socket.SOCK_STREAM,
                6,
                "",
                (address, port),
            )
        ]

    def dial(address, *_, **__):
        mock.dialled.append(address[0])
        raise ConnectionRefusedError

    resolver = SimpleNamespace(**vars(socket) | {"getaddrinfo": resolve})
    monkeypatch.setattr("requests_hardened.ip_filter.socket", resolver)
    monkeypatch.setattr("urllib3.util.connection.create_connection", dial)
    return mock


def attempt(caller):
    path = f"/webhooks/{caller.ok('POST', '/webhooks', {'url': 'https://receiver.example/'})['id']}"
    caller.ok("POST", f"{path}/ping")
    look_for_deliveries()
    run_jobs()
    return caller.ok("GET", f"{path}/deliveries")["results"][0]["attempts"][0]["error"]


@pytest.mark.parametrize("address", PRIVATE + LOOPBACK)
def test_a_private_address_is_refused_by_number_and_by_name(caller, network, address):
    host = f"[{address}]" if ":" in address else address
    assert caller.refused("POST", "/webhooks", {"url": f"https://{host}/"}) == (400, "private_address")
    network.answers.append(address)
    assert ("only to public addresses" in attempt(caller), network.dialled) == (True, [])


def test_the_address_that_was_checked_is_the_one_dialled(caller, network, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://proxy.example:3128")
    network.answers += [PUBLIC, PRIVATE[0]]
    assert "could not be reached" in attempt(caller)
    assert network.dialled == [PUBLIC]


@pytest.mark.parametrize(
    ("targets", "address", "dialled"),
    [
        ("loopback", LOOPBACK[0], [LOOPBACK[0]]),
        ("loopback", PRIVATE[0], []),
        ("any", PRIVATE[0], ["receiver.example"]),
    ],
)
def test_the_operator_can_allow_more(caller, network, settings, targets, address, dialled):
    settings.WEBHOOK_TARGETS = targets
    network.answers.append(address)
    attempt(caller)
    assert network.dialled == dialled


@pytest.mark.parametrize(
    "url",
    [
        "http://receiver.example/",
        "file:///x",
        "receiver.example",
        "https://",
        "https://a.example:x/",
        "https://[x/",
        "https://a.example/\nX: y",
        "https://localhost/",
        "https://a.LOCALHOST./",
    ],
)
def test_an_unusable_address_is_refused_at_once(caller, url):
    reply = caller.post("/webhooks", json={"url": url})
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (400, "url")
