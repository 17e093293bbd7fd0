"""Idempotency keys: a write and its receipt commit together, so a repeat finds both or neither."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

import zstandard
from django.db import IntegrityError, connection
from django.utils import timezone

from doors import wire
from doors.models import Receipt
from doors.prepared import fetch_one
from doors.problems import Conflict, Malformed, Problem
from doors.writing import writing

KEY_LENGTH = 255
KEPT_FOR = timedelta(days=7)

_KEEP = """
    INSERT INTO doors_receipt (key, user_id, fingerprint, reply, created) VALUES (%s, %s, %s, %s, %s)
    RETURNING 1
"""


def once(user_id: str, key: str, request: object, write: Callable[[], object]) -> object:
    """A repeat gets the first reply as plain data. A refusal leaves no receipt, so its key stays free."""
    if not 0 < len(key) <= KEY_LENGTH:
        raise Malformed(f"An idempotency key has 1 to {KEY_LENGTH} characters. A UUID will do.")
    # The key is stored only as a hash, so it salts the fingerprint of a request that holds a password.
    name, fingerprint = _digest((user_id, key)), _digest((key, request))
    try:
        with writing():
            reply = write()
            now = connection.ops.adapt_datetimefield_value(timezone.now())
            fetch_one(_KEEP, (name, user_id, fingerprint, zstandard.compress(wire.encode(reply), 1), now))
            return reply
    except (Problem, IntegrityError):
        first = Receipt.objects.filter(key=name).first()
        if first is None:
            raise
    if first.fingerprint != fingerprint:
        raise Conflict(
            "This idempotency key was used for a different request. Make a new key for each request.",
            code="idempotency_key_reused",
        )
    return wire.decode(zstandard.decompress(first.reply))


def _digest(value: object) -> str:
    return hashlib.sha256(wire.encode(value)).hexdigest()
