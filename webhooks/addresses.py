"""What an address shows without a look-up. `transport` checks where a name leads, at each attempt."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings

from doors.problems import FieldError, Malformed

NOT_PUBLIC = "This server sends webhooks only to public addresses."


def check(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or not url.isprintable() or " " in url or "\\" in url:
        raise _refusal("Give a whole address, like https://example.org/hook.", "malformed")
    if settings.WEBHOOK_TARGETS == "any":
        return
    host = (parts.hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
        is_loopback, is_public = address.is_loopback, address.is_global and not address.is_multicast
    except ValueError:
        is_loopback = f".{host}".endswith(".localhost")
        is_public = not is_loopback
    if is_loopback and settings.WEBHOOK_TARGETS == "loopback":
        return
    if not is_public:
        raise _refusal(f"{NOT_PUBLIC} Its operator can allow others.", "private_address")
    if parts.scheme != "https":
        raise _refusal("Use https, so that nobody on the way can read your game.", "malformed")


def _refusal(message: str, code: str) -> Malformed:
    return Malformed(f"url: {message}", code=code, errors=[FieldError("url", message)])
