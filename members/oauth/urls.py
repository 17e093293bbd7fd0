"""The views are imported on first use, since few requests need them and they slow the start."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.urls import include, path
from django.utils.module_loading import import_string
from django.views.decorators.csrf import csrf_exempt

from play.console.site import console


def _late(name: str) -> Callable[[HttpRequest], HttpResponseBase]:
    return lambda request: import_string(f"members.oauth.{name}")(request)


_toolkit = [
    path("oauth/authorize", console.guard(_late("consent.ask")), name="authorize"),
    path("oauth/token", csrf_exempt(_late("tokens.issue")), name="token"),
    path("oauth/revoke", csrf_exempt(_late("tokens.revoke")), name="revoke-token"),
    path(".well-known/oauth-authorization-server", _late("tokens.describe"), name="oauth-server-metadata"),
]

urlpatterns = [path("", include((_toolkit, "oauth2_provider")))]
