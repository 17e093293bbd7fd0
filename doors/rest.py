"""The operations as REST routes."""

import codecs
import hashlib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.utils.http import parse_etags
from django.views.decorators.csrf import csrf_exempt

from doors import calls, wire
from doors.details import problem_response
from doors.handlers import briefly
from doors.operations import Operation
from doors.pages import Page
from doors.problems import Malformed, Missing, WrongMethod
from doors.streams import Stream, StreamResponse


def routes(operations: Sequence[Operation]) -> list[URLPattern | URLResolver]:
    """Django tries patterns in turn, so they are grouped by their first word."""
    by_path: dict[str, dict[str, Operation]] = defaultdict(dict)
    for operation in sorted(operations, key=lambda operation: len(operation.path_parameters)):
        by_path[operation.path][operation.method] = operation
    groups: dict[str, list[URLPattern]] = defaultdict(list)
    for address, by_method in by_path.items():
        route = address.removeprefix("/").replace("{", "<").replace("}", ">")
        group = route[: route.find("/") + 1]
        groups[group].append(path(route.removeprefix(group), _view(by_method)))
    busiest_first = sorted(groups, key=lambda group: -len(groups[group]) if group else 0)
    return [*(path(group, include(groups[group])) for group in busiest_first), re_path("", _no_such_route)]


@csrf_exempt
def _no_such_route(request: HttpRequest) -> HttpResponse:
    return problem_response(Missing("route (none ends in a slash; /api/docs lists them)"))


def _view(by_method: Mapping[str, Operation]) -> Callable[..., HttpResponseBase]:
    brief = {method for method, operation in by_method.items() if operation.brief}

    # A cookie signs in for GET alone, so there is no write to forge.
    @briefly(lambda method, body: method in brief)
    @csrf_exempt
    def view(request: HttpRequest, **from_path: str) -> HttpResponseBase:
        operation = by_method.get("GET" if request.method == "HEAD" else request.method or "")
        if operation is None:
            refused = problem_response(WrongMethod(f"This route takes {' or '.join(by_method)}."))
            refused["Allow"] = ", ".join(by_method)
            return refused
        headers: dict[str, str] = {}
        try:
            call = calls.admit(request)
            headers = call.reply_headers
            body = request.read().removeprefix(codecs.BOM_UTF8)
            result = calls.perform(operation, call, _query(request) | from_path, body)
            response = _reply(request, operation, result)
        except Exception as error:
            response = problem_response(calls.as_problem(error))
        for name, value in headers.items():
            response[name] = value
        return response

    return view


def _query(request: HttpRequest) -> dict[str, Any]:
    try:
        return request.GET.dict() if request.META.get("QUERY_STRING") else {}
    except SuspiciousOperation:
        raise Malformed("The query string has too many parameters.") from None


def _reply(request: HttpRequest, operation: Operation, result: object) -> HttpResponseBase:
    if result is None:
        return HttpResponse(status=204)
    if isinstance(result, HttpResponseBase):
        return result
    if isinstance(result, Stream):
        return StreamResponse(result, lambda item: b"data: " + wire.encode(item))
    if isinstance(result, Page) and result.cursor:
        query = request.GET.copy()
        query["after"] = result.cursor
        result.next = request.build_absolute_uri(f"?{query.urlencode()}")
    headers = {"Cache-Control": "no-store"}
    body = wire.encode(result)
    if tag := _tag(operation, result, body):
        headers["ETag"] = etag = f'"{tag}"'
        held = request.META.get("HTTP_IF_NONE_MATCH")
        if held and operation.method == "GET" and {etag, f"W/{etag}"} & set(parse_etags(held)):
            return HttpResponse(status=304, headers=headers)
    return HttpResponse(body, status=operation.status, content_type="application/json", headers=headers)


def _tag(operation: Operation, result: object, body: bytes) -> str | None:
    """A game's version covers its whole view. Any other reply may also show things that change apart."""
    if isinstance(result, dict):
        version, is_view = result.get("version"), "legal_moves" in result
    else:
        version, is_view = getattr(result, "version", None), hasattr(result, "legal_moves")
    if is_view:
        return str(version)
    if version is None and operation.method != "GET":
        return None
    digest = hashlib.sha256(body).hexdigest()[:32]
    return digest if version is None else f"{version}-{digest}"
