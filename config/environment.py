"""Reading settings from the environment. A wrong value stops the server, and says which."""

import ipaddress
import math
import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from django.core.exceptions import ImproperlyConfigured

NAMES: set[str] = set()
"""Every variable that was asked for."""


def text(name: str, default: str = "") -> str:
    NAMES.add(name)
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(
            f"{name} is {value!r}. It must be one of: {', '.join((default, *others))}."
        )
    return value


def positive(name: str, default: float) -> float:
    with suppress(ValueError):
        if 0 < (value := float(text(name, str(default)))) < math.inf:
            return value
    raise ImproperlyConfigured(f"{name} is {text(name)!r}. It must be a number above 0.")


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 19 and int(value) > 0):
        raise ImproperlyConfigured(f"{name} is {value!r}. It must be a whole number above 0.")
    return int(value)


def url(name: str, *schemes: str) -> str:
    """It may hold a password, so the error does not repeat it."""
    value = text(name)
    with suppress(ValueError):
        if not value or ((parts := urlsplit(value)).scheme in schemes and "://" in value and parts.port != 0):
            return value
    raise ImproperlyConfigured(
        f"{name} cannot be read. It starts with {' or '.join(f'{scheme}://' for scheme in schemes)}, "
        "its port is a number, and special characters in its password are percent-encoded."
    )


def postgres_url(name: str, *other_schemes: str) -> str:
    value = url(name, "postgres", "postgresql", *other_schemes)
    if value.lower().startswith("postgres") and (query := urlsplit(value).query):
        from psycopg.pq import Conninfo  # It is slow to import, and SQLite has no use for it.

        known = {option.keyword.decode() for option in Conninfo.get_defaults()}
        if unknown := sorted(parse_qs(query).keys() - known):
            raise ImproperlyConfigured(f"{name} has {unknown[0]!r}, which is not one of libpq's options.")
    return value


def broker_url(name: str) -> str:
    parts = urlsplit(value := url(name, "redis", "rediss", "redis+socket"))
    if parts.scheme != "redis+socket" and not re.fullmatch(r"/?[0-9]*", parts.path):
        raise ImproperlyConfigured(f"{name} must end with its database's number, like redis://host:6379/0.")
    return value


def sender(name: str, default: str) -> str:
    value = text(name, default)
    if not re.fullmatch(r"[^\s@<>]+@[^\s@<>]+|[^\r\n<>]*<[^\s@<>]+@[^\s@<>]+>", value):
        raise ImproperlyConfigured(f"{name} is {value!r}. It looks like Trionfi <play@example.org>.")
    return value


def origin(name: str) -> str:
    parts = urlsplit(value := url(name, "https", "http").rstrip("/").lower())
    if value and (not parts.hostname or parts.username or value != f"{parts.scheme}://{parts.netloc}"):
        raise ImproperlyConfigured(
            f"{name} must be a scheme and a host alone, like https://play.example.org."
        )
    return value


def origins(name: str) -> list[str]:
    """A mobile app's web view has a scheme of its own, such as capacitor://localhost."""
    given = [word.rstrip("/").lower() for word in words(name)]
    for word in given:
        if not re.fullmatch(r"[a-z][a-z0-9+.-]*://[\w.:\[\]-]+", word):
            raise ImproperlyConfigured(
                f"{name} has {word!r}. Each origin is a scheme and a host, like https://app.example.org."
            )
    return given


def networks(name: str, default: str) -> list[str]:
    given = words(name) or default.split()
    try:
        for word in given:
            ipaddress.ip_network(word)
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} takes addresses and networks, like 10.0.0.0/8: {error}."
        ) from None
    return given


def secret(name: str, *, shortest: int) -> str:
    if 0 < len(value := text(name)) < shortest:
        raise ImproperlyConfigured(
            f"{name} is under {shortest} characters. `openssl rand -hex 32` makes one."
        )
    return value


def folder(name: str, default: str) -> Path:
    path = Path(text(name, default)).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{name} is {path}, which cannot be a folder: {error.strerror}.") from None
    if not os.access(path, os.W_OK):
        raise ImproperlyConfigured(f"{name} is {path}, which this user cannot write to.")
    return path


def kept_secret(path: Path) -> str:
    """Made on first use. It is linked into place, so processes that start together agree on it."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
