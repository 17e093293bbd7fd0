"""What happens to every call, whichever door it came through."""

import logging
from collections.abc import Callable, Mapping
from functools import cache, partial

from django.conf import settings
from django.db import DataError
from django.http import HttpRequest
from django.utils.module_loading import import_string

from doors import receipts
from doors.connections import is_outage
from doors.operations import Call, Credential, Operation
from doors.problems import Forbidden, Malformed, Problem, Unauthenticated, Unavailable
from doors.rates import Rate, address_of

logger = logging.getLogger(__name__)

REQUESTS = Rate("requests", 1200, seconds=60)
ANONYMOUS_REQUESTS = Rate("requests without a token", 300, seconds=60)


@cache
def _authenticator() -> Callable[[HttpRequest], Credential | None]:
    authenticate: Callable[[HttpRequest], Credential | None] = import_string(settings.AUTHENTICATE)
    return authenticate


def admit(request: HttpRequest) -> Call:
    headers = request.META
    call = Call(None, address_of(request), last_event_id=headers.get("HTTP_LAST_EVENT_ID") or None)
    try:
        call.credential = _authenticator()(request)
    except Problem:
        count(call)
        raise
    count(call)
    call.idempotency_key = headers.get("HTTP_IDEMPOTENCY_KEY")
    call.expected_version = _expected_version(headers.get("HTTP_IF_MATCH", "*"))
    return call


def count(call: Call) -> None:
    left = (
        REQUESTS.spend(call.credential.user.pk) if call.credential else ANONYMOUS_REQUESTS.spend(call.address)
    )
    call.reply_headers["RateLimit-Limit"] = str(left.limit)
    call.reply_headers["RateLimit-Remaining"] = str(left.remaining)
    call.reply_headers["RateLimit-Reset"] = str(left.resets_in)


def _expected_version(if_match: str) -> int | None:
    if if_match == "*":
        return None
    # A proxy that compresses replies marks their ETags as weak.
    version = if_match.removeprefix("W/").strip('"').partition("-")[0]
    if not (version.isascii() and version.isdecimal() and len(version) < 19):
        raise Malformed('If-Match takes the version that you last saw, in quotes: If-Match: "12".')
    return int(version)


def perform(operation: Operation, call: Call, parameters: Mapping[str, object], body: bytes) -> object:
    context: dict[str, object] = {"call": call} if operation.takes_call else {}
    if operation.is_public:
        arguments = operation.arguments(parameters, body)
        run = partial(operation.function, **context, **arguments)
        if call.idempotency_key is None or operation.method == "GET":
            return run()
        return receipts.once_for_anyone(call.idempotency_key, (operation.name, arguments), run)
    if call.credential is None:
        raise Unauthenticated(
            "Send a token as `Authorization: Bearer <token>`. POST /api/v1/tokens makes one."
        )
    if operation.scope not in call.credential.scopes:
        raise Forbidden(f"This token lacks the `{operation.scope}` scope.", code="insufficient_scope")
    context["user"] = call.credential.user
    arguments = operation.arguments(parameters, body)
    # This receipt would name the caller, so an operation keeps its own for a body that is anonymous.
    is_anonymous = call.idempotency_key is not None and getattr(arguments.get("body"), "anonymous", False)
    if call.idempotency_key is None or operation.method == "GET" or is_anonymous:
        return operation.function(**context, **arguments)
    return receipts.once(
        call.credential.user.pk,
        call.idempotency_key,
        (operation.name, arguments),
        lambda: operation.function(**context, **arguments),
        sealed=operation.sealed,
    )


class _Fault(Problem):
    status = 500
    code = "server_error"


def as_problem(error: Exception) -> Problem:
    """Only a `Problem` is fit to show: any other error may hold a secret."""
    if isinstance(error, Problem):
        return error
    if isinstance(error, DataError) and "NUL" in str(error):  # From a cookie, or a page's address or form.
        return Malformed("Text cannot hold the NUL character.")
    if is_outage(error):
        logger.warning("The database failed a call: %s", type(error.__cause__ or error).__name__)
        return Unavailable(
            "The database did not answer. Send the request again, with the same idempotency key.",
            retry_after=1,
        )
    logger.error("A call failed", exc_info=error)
    return _Fault("The server failed. Its log has the cause.")
