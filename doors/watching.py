"""What an operator sees of a request: its id, its line in the log and its place in the metrics."""

import itertools
import logging
import re
import secrets
import time
from collections.abc import Callable
from functools import cache

from django.http import HttpRequest, HttpResponseBase
from prometheus_client import Gauge, Histogram

from doors.logs import request_id

logger = logging.getLogger("trionfi.requests")

OPEN_STREAMS = Gauge("trionfi_open_streams", "Open streams.", multiprocess_mode="livesum")
_SECONDS = Histogram(
    "trionfi_request_seconds",
    "Time from a thread's taking a request to its reply.",
    ("route", "method", "status"),
    buckets=(0.002, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5),
)
_METHODS = frozenset(("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"))
_USABLE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")

_process = secrets.token_hex(6)
_requests = itertools.count()
_series = cache(_SECONDS.labels)


def watch(respond: Callable[[HttpRequest], HttpResponseBase], request: HttpRequest) -> HttpResponseBase:
    started = time.perf_counter()
    given = request.META.get("HTTP_X_REQUEST_ID")
    name = given if given and _USABLE_ID.fullmatch(given) else f"{_process}-{next(_requests):x}"
    request_id.set(name)
    response = respond(request)
    response["X-Request-ID"] = name
    seconds = time.perf_counter() - started
    route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
    method = request.method if request.method in _METHODS else "other"
    _series(route, method, int(response.status_code)).observe(seconds)
    if logger.isEnabledFor(logging.INFO):
        fields = {
            "method": method,
            "route": route,
            "status": response.status_code,
            "ms": round(seconds * 1e3, 1),
        }
        logger.info("%s %s %d", method, route, response.status_code, extra={"fields": fields})
    return response
