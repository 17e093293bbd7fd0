"""GraphQL over HTTP, with subscriptions as Server-Sent Events (graphql-sse's distinct connections)."""

import codecs
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from graphql import Executor, GraphQLError, GraphQLSchema, OperationType, execute_sync, get_operation_ast

from doors import calls, wire
from doors.details import details, headers
from doors.graphql import brief, introspection
from doors.graphql.schema import COMPLETE, NEXT, Complete, Context
from doors.problems import Malformed, Problem, WrongMethod


class _Request(msgspec.Struct, rename="camel"):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None


class _Executor(Executor[Context]):
    def complete_value(
        self, return_type: Any, fields: Any, info: Any, path: Any, result: Any, *rest: Any
    ) -> Any:
        if isinstance(result, Complete):
            return result.value
        return super().complete_value(return_type, fields, info, path, result, *rest)


def respond(schema: GraphQLSchema, request: HttpRequest) -> HttpResponse:
    """A request that cannot run has an error's status. One that ran has 200, and refusals in `errors`."""
    try:
        context = Context(calls.admit(request))
        response = _run(schema, request, context)
    except Exception as error:
        problem = calls.as_problem(error)
        return _json({"errors": [_error(problem)]}, problem.status, headers(problem))
    if not context.stream and request.META.get("HTTP_ACCEPT") == "text/event-stream":
        response = _as_one_message(response)
    for name, value in context.call.reply_headers.items():
        response[name] = value
    return response


def _as_one_message(response: HttpResponse) -> HttpResponse:
    """A graphql-sse client takes any other reply for a lost connection, and asks again."""
    response["Content-Type"] = "text/event-stream"
    response.content = NEXT + response.content + b"\n\n" + COMPLETE
    return response


def _run(schema: GraphQLSchema, request: HttpRequest, context: Context) -> HttpResponse:
    asked = _read(request)
    parsed = brief.parse(schema, asked.query)
    if request.method != "POST":
        operation = get_operation_ast(parsed, asked.operation_name)
        if operation and operation.operation == OperationType.MUTATION:
            raise WrongMethod("Send a mutation with POST.")
    if known := introspection.answer(schema, asked.query, asked.operation_name, context.call):
        return _json(known)
    result = execute_sync(
        schema,
        parsed,
        context_value=context,
        variable_values=asked.variables,
        operation_name=asked.operation_name,
        executor_class=_Executor,
    )
    if context.stream:
        return context.stream
    if not result.errors:
        return _json({"data": result.data})
    if result.data is None:
        raise Malformed(" ".join(error.message for error in result.errors)[:2000])
    return _json({"data": result.data, "errors": [_field_error(error) for error in result.errors]})


def _read(request: HttpRequest) -> _Request:
    try:
        if request.method == "POST":
            return wire.decode(request.read().removeprefix(codecs.BOM_UTF8), type=_Request)
        given = request.GET.dict()
        return msgspec.convert(given | {"variables": wire.decode(given.get("variables", "null"))}, _Request)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(f"Send JSON with `query`, and `variables` if it has any: {error}") from None


def _field_error(error: GraphQLError) -> dict[str, object]:
    cause = error.original_error
    problem = (
        Malformed(error.message)
        if cause is None or isinstance(cause, GraphQLError)
        else calls.as_problem(cause)
    )
    return {**error.formatted, **_error(problem)}


def _error(problem: Problem) -> dict[str, object]:
    extensions = msgspec.to_builtins(details(problem)) | {"retryAfter": problem.retry_after}
    return {"message": problem.detail, "extensions": extensions}


def _json(reply: object, status: int = 200, extra: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(
        wire.encode(reply),
        status=status,
        content_type="application/json",
        headers={"Cache-Control": "no-store"} | (extra or {}),
    )
