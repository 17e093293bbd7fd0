"""Django's handling of a request, and a shorter way through it for API calls that carry a token."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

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

View = TypeVar("View")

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


def briefly(when: Callable[[str, bytes], bool]) -> Callable[[View], View]:
    """Marks an API's view. `when` takes a method and a body, and says if the call is a brief operation."""

    def mark(view: View) -> View:
        view.is_brief = when  # type: ignore[attr-defined]
        return view

    return mark


def is_brief(method: str, path: str, body: bytes) -> bool:
    when = getattr(_remembered(path).func, "is_brief", None) if _is_api(path) else None
    return bool(when and when(method, body))


def _is_api(path: str) -> bool:
    return path == "/graphql" or (path.startswith("/api/v1/") and len(path) <= LONGEST_REMEMBERED_PATH)


def _is_token_call(request: HttpRequest) -> bool:
    return _is_api(request.path_info) and bool(request.META.get("HTTP_AUTHORIZATION"))


def _call_view(request: HttpRequest) -> HttpResponseBase:
    match = request.resolver_match = _remembered(request.path_info)
    response: HttpResponseBase = match.func(request, **match.kwargs)
    return response
