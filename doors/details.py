"""A problem as RFC 9457 problem details."""

from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus

from django.http import HttpResponse

from doors import wire
from doors.problems import FieldError, Problem

MEDIA_TYPE = "application/problem+json"


@dataclass(slots=True)
class ProblemDetails:
    type: str
    title: str
    status: int
    code: str
    """Stable, and the same in GraphQL."""
    detail: str
    """What was wrong, and what to do instead."""
    rule: str | None
    """The page of the rule that was broken."""
    errors: Sequence[FieldError]


def rule_link(rule: str) -> str:
    return f"/rules/{rule}"


def details(problem: Problem) -> ProblemDetails:
    link = problem.rule and rule_link(problem.rule)
    title = HTTPStatus(problem.status).phrase
    return ProblemDetails(
        link or "about:blank", title, problem.status, problem.code, problem.detail, link, problem.errors
    )


def headers(problem: Problem) -> dict[str, str]:
    if problem.code == "rate_limited":
        wait = str(problem.retry_after)
        return {"Retry-After": wait, "RateLimit-Remaining": "0", "RateLimit-Reset": wait}
    if problem.retry_after is not None:
        return {"Retry-After": str(problem.retry_after)}
    if problem.code in ("invalid_token", "insufficient_scope"):
        return {"WWW-Authenticate": f'Bearer error="{problem.code}"'}
    return {"WWW-Authenticate": "Bearer"} if problem.status == HTTPStatus.UNAUTHORIZED else {}


def problem_response(problem: Problem) -> HttpResponse:
    return HttpResponse(
        wire.encode(details(problem)),
        status=problem.status,
        content_type=MEDIA_TYPE,
        headers=headers(problem),
    )
