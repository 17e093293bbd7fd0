"""Pages outside the API fail as it does: 429 past a limit, and 503 while the database is away."""

from collections.abc import Callable

from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from doors.calls import as_problem
from doors.connections import is_outage
from doors.details import headers, problem_response
from doors.problems import Malformed, Problem


class PlainFailures:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Problem | DataError) or is_outage(error):
            return _reply(request, as_problem(error))
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The request is malformed or too large, or its Host is not the one in the server's TRIONFI_URL."
    return _reply(request, Malformed(detail))


def _reply(request: HttpRequest, problem: Problem) -> HttpResponse:
    if "text/html" not in request.headers.get("Accept", ""):
        return problem_response(problem)
    return HttpResponse(
        problem.detail, "text/plain; charset=utf-8", status=problem.status, headers=headers(problem)
    )
