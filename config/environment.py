"""Reading settings from the environment. A wrong value stops the server, and says which."""

import math
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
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


def kept_secret(path: Path) -> str:
    """Made on first use. It is linked into place, so processes that start together agree on it."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
