"""Every app's operations, and the two schemas that describe them. The schemas are built on first use."""

import threading
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import autodiscover_modules
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe
from graphql import GraphQLSchema

from doors import openapi, schemas, wire
from doors.graphql import endpoint, schema
from doors.operations import OPERATIONS

autodiscover_modules("api")


_describing = threading.Lock()
_describe = cache(lambda: schemas.describe(OPERATIONS))


def _schemas() -> schemas.Schemas:
    with _describing:  # pydantic alters a dataclass while it reads it, so two threads must not at once.
        return _describe()


@cache
def openapi_document() -> openapi.Node:
    return openapi.document(_schemas())


@cache
def graphql_schema() -> GraphQLSchema:
    return schema.build(_schemas())


@require_safe
def serve_openapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(wire.encode(openapi_document()), content_type="application/json")


# A cookie signs in for GET alone, and a mutation takes POST, so there is no write to forge.
@csrf_exempt
@require_http_methods(["GET", "POST"])
def serve_graphql(request: HttpRequest) -> HttpResponse:
    return endpoint.respond(graphql_schema(), request)
