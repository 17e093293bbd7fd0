"""Idempotency keys: a write and its receipt commit together, so a repeat finds both or neither."""

import base64
import hashlib
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from datetime import timedelta
from typing import Any, TypeVar

import zstandard
from cryptography.fernet import Fernet
from django.db import DatabaseError, IntegrityError, connection
from django.utils import timezone
from django.utils.crypto import salted_hmac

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


Result = TypeVar("Result")
Step = tuple[Callable[..., Any], tuple[Hashable, ...]]

_steps_done: ContextVar[dict[Step, Any] | None] = ContextVar("steps_done", default=None)


class _Undone(BaseException):
    """Not an error, so no handler of errors may catch it."""


def beforehand(step: Callable[..., Result], *arguments: Hashable) -> Result:
    """Calls `step` outside any receipt's transaction: a slow one holds no lock, and its counts stand.

    Such a transaction is rolled back for it, and its write starts again with the result at hand.
    """
    done = _steps_done.get()
    if done is None:
        return step(*arguments)
    if (step, arguments) not in done:
        raise _Undone(step, arguments)
    result: Result | Problem = done[step, arguments]
    if isinstance(result, Problem):
        raise result
    return result


def _with_steps(attempt: Callable[[], object]) -> object:
    done: dict[Step, Any] = {}
    while True:
        outside = _steps_done.set(done)
        try:
            return attempt()
        except _Undone as undone:
            step, arguments = undone.args
        finally:
            _steps_done.reset(outside)
        try:
            done[step, arguments] = step(*arguments)
        except Problem as refusal:
            done[step, arguments] = refusal


def once(
    user_id: str, key: str, request: object, write: Callable[[], object], *, sealed: bool = False
) -> object:
    """A repeat gets the first reply as plain data. A refusal leaves no receipt, so its key stays free."""
    _check(key)
    return _with_steps(lambda: _once(user_id, key, request, write, sealed))


def _once(user_id: str, key: str, request: object, write: Callable[[], object], sealed: bool) -> object:
    name = _digest((user_id, key))
    seal = _Seal(key, request) if sealed else None
    fingerprint = seal.name if seal else _digest((key, request))
    try:
        with writing():
            reply = write()
            packed = zstandard.compress(wire.encode(reply), 1)
            now = connection.ops.adapt_datetimefield_value(timezone.now())
            # A sealed receipt has no owner, since its write may be the deletion of the account.
            owner, kept = (None, seal.close(packed)) if seal else (user_id, packed)
            fetch_one(_KEEP, (name, owner, fingerprint, kept, now))
            return reply
    except (Problem, IntegrityError) as error:
        first = Receipt.objects.filter(key=name).first()
        if first is None:
            if isinstance(error, Problem) and error.keep:
                error.keep()
            raise
    if first.fingerprint != fingerprint:
        raise Conflict(
            "This idempotency key was used for a different request. Make a new key for each request.",
            code="idempotency_key_reused",
        )
    return wire.decode(zstandard.decompress(seal.open(first.reply) if seal else first.reply))


def once_for_anyone(key: str, request: object, write: Callable[[], object]) -> object:
    """With no user to tell callers apart, only the same key with the same request is a repeat.

    A refusal is committed too, since rolling it back would undo what it counted against a rate limit.
    """
    _check(key)
    return _with_steps(lambda: _once_for_anyone(_Seal(key, request), write))


def _once_for_anyone(seal: "_Seal", write: Callable[[], object]) -> object:
    with writing():
        # A repeat that overlaps the first waits here, for the row's key, until the first has committed.
        receipt, is_first = Receipt.objects.get_or_create(key=seal.name, defaults={"reply": b""})
        if not is_first:
            return wire.decode(seal.open(receipt.reply))
        try:
            reply = write()
        except DatabaseError:
            raise
        except Exception as error:
            refusal = error
            receipt.delete()
        else:
            receipt.reply = seal.close(wire.encode(reply))
            receipt.save(update_fields=["reply"])
            return reply
    raise refusal


class _Seal:
    """Opening a receipt takes its idempotency key, its request and the server's secret. None is stored."""

    def __init__(self, key: str, request: object) -> None:
        keys = salted_hmac(__name__, wire.encode((key, request)), algorithm="sha512").digest()
        self.name = keys[:32].hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(keys[32:]))

    def close(self, reply: bytes) -> bytes:
        return self._cipher.encrypt(reply)

    def open(self, kept: bytes | memoryview) -> bytes:
        return self._cipher.decrypt(bytes(kept))


def _check(key: str) -> None:
    if not 0 < len(key) <= KEY_LENGTH:
        raise Malformed(f"An idempotency key has 1 to {KEY_LENGTH} characters. A UUID will do.")


def _digest(value: object) -> str:
    return hashlib.sha256(wire.encode(value)).hexdigest()
