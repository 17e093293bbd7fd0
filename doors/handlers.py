"""Django's handling of a request, and a shorter way through it for API calls that carry a token."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseBase
from django.urls import resolve
from django.utils.module_loading import import_string

FOR_BROWSERS = (
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
)
"""Middleware for assets and cookies. A call with a token is never asked for its cookie."""

LONGEST_REMEMBERED_PATH = 200

_remembered = lru_cache(maxsize=2048)(resolve)


class Handler:
    def __init__(self) -> None:
        self._django = BaseHandler()
        self._django.load_middleware()
        chain: Any = convert_exception_to_response(_call_view)
        for name in reversed(settings.MIDDLEWARE):
            if name not in FOR_BROWSERS:
                chain = convert_exception_to_response(import_string(name)(chain))
        self._for_tokens: Callable[[HttpRequest], HttpResponseBase] = chain

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if _is_token_call(request):
            return self._for_tokens(request)
        response = self._django.get_response(request)
        if response.streaming:
            signals.request_finished.send(sender=Handler)
        else:
            response.close()
        return response


def _is_token_call(request: HttpRequest) -> bool:
    path = request.path_info
    is_api = path == "/graphql" or (path.startswith("/api/v1/") and len(path) <= LONGEST_REMEMBERED_PATH)
    return is_api and bool(request.META.get("HTTP_AUTHORIZATION"))


def _call_view(request: HttpRequest) -> HttpResponseBase:
    match = request.resolver_match = _remembered(request.path_info)
    response: HttpResponseBase = match.func(request, **match.kwargs)
    return response
