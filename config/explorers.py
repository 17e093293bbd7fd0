"""Swagger UI and GraphiQL. People type tokens into them, so they may load and call this server alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from config import api
from doors.graphql.brief import is_brief
from doors.handlers import briefly

POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src data:"


@require_safe
def swagger_ui(request: HttpRequest) -> HttpResponse:
    return _page(request, "swagger.html")


@briefly(is_brief)
@csrf_exempt
def graphql_or_graphiql(request: HttpRequest) -> HttpResponse:
    if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
        return _page(request, "graphiql.html")
    return api.serve_graphql(request)


def _page(request: HttpRequest, template: str) -> HttpResponse:
    response = render(request, f"explorers/{template}")
    response["Content-Security-Policy"] = POLICY
    response["Cache-Control"] = "no-store"
    return response
