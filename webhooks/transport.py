"""One signed POST. requests-hardened resolves the name once, and connects only if the address is public."""

import socket
import threading
from contextlib import ExitStack, suppress
from typing import Any

import requests
from django.conf import settings
from django.utils import timezone
from requests_hardened.client import HTTPSession
from requests_hardened.config import Config
from requests_hardened.ip_filter import InvalidIPAddress
from standardwebhooks import Webhook as Signer
from urllib3.exceptions import HTTPError

from webhooks.addresses import NOT_PUBLIC

PATIENCE_SECONDS = 10


class Undelivered(Exception):
    """No reply came. The message is for the webhook's owner."""


def post(url: str, secret: str, message_id: str, body: bytes) -> requests.Response:
    """The reply's body is never read, and a redirect is never followed."""
    now = timezone.now()
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(secret).sign(message_id, now, body.decode()),
    }
    config = Config(
        ip_filter_enable=settings.WEBHOOK_TARGETS != "any",
        ip_filter_allow_loopback_ips=settings.WEBHOOK_TARGETS == "loopback",
        never_redirect=True,
        default_timeout=None,
        user_agent_override="Trionfi-Webhooks",
    )
    try:
        with HTTPSession(config) as session, ExitStack() as deadlines:
            session.trust_env = False  # A proxy would get round the guard, and .netrc would add a password.
            request = session.prepare_request(requests.Request("POST", url, headers, data=body))
            # The adapter is called directly, since a session reads the whole body of a redirect.
            adapter = session.get_adapter(url)
            _limit_the_whole_call(adapter, deadlines)
            with adapter.send(request, stream=True, timeout=PATIENCE_SECONDS) as reply:
                return reply
    except InvalidIPAddress:
        raise Undelivered(NOT_PUBLIC) from None
    except requests.exceptions.SSLError:
        raise Undelivered("Its TLS certificate or handshake failed.") from None
    except (OSError, ValueError, HTTPError):
        raise Undelivered(
            f"It could not be reached, or did not answer in {PATIENCE_SECONDS} seconds."
        ) from None


def _limit_the_whole_call(adapter: Any, deadlines: ExitStack) -> None:
    """A socket's timeout starts again with each byte, so a receiver that drips its reply would never end."""

    def with_a_deadline(pool: Any) -> type:
        class Connection(pool.ConnectionCls):  # type: ignore[misc]
            def _new_conn(self) -> socket.socket:
                opened: socket.socket = super()._new_conn()
                twin = deadlines.enter_context(opened.dup())  # TLS takes the original's descriptor.
                timer = threading.Timer(PATIENCE_SECONDS, _hang_up, [twin])
                deadlines.callback(timer.cancel)
                timer.start()
                return opened

        return type(pool.__name__, (pool,), {"ConnectionCls": Connection})

    pools = adapter.poolmanager.pool_classes_by_scheme
    adapter.poolmanager.pool_classes_by_scheme = {
        scheme: with_a_deadline(pool) for scheme, pool in pools.items()
    }


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
