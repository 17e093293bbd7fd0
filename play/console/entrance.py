"""Logging in and out, and signing up."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts import services
from accounts.api import LogIn, NewUser
from accounts.models import User
from doors.problems import Malformed
from play.console.forms import ShapeForm
from play.console.site import console

_FIELDS = ("username", "password")


def _destination(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if is_ours else str(settings.LOGIN_REDIRECT_URL)


@console.page("login/", "login", public=True)
def log_in(request: HttpRequest) -> HttpResponse:
    def check(given: LogIn) -> str:
        name = User.normalize_username(given.username.strip())
        user = auth.authenticate(request, username=name, password=given.password)
        if user is None:
            raise Malformed("That name and password do not match.", code="wrong_password")
        auth.login(request, user)
        return _destination(request)

    form = ShapeForm(LogIn, request, only=_FIELDS, autocomplete={"password": "current-password"})
    context = {"form": form, "may_sign_up": settings.SIGNUP == "open"}
    return form.submit(check, once=False) or render(
        request, "console/login.html", context, status=form.status
    )


def sign_up_form(request: HttpRequest) -> ShapeForm[NewUser]:
    return ShapeForm(NewUser, request, only=_FIELDS)


def sign_up(request: HttpRequest, new: NewUser, invitation: str | None = None) -> None:
    address = request.META.get("REMOTE_ADDR", "")
    user = services.sign_up(new.username.strip(), new.password, invitation, address)
    auth.login(request, user, settings.AUTHENTICATION_BACKENDS[0])


@console.page("signup/", "signup", public=True)
def join(request: HttpRequest) -> HttpResponse:
    def make(new: NewUser) -> str:
        sign_up(request, new)
        return _destination(request)

    form = sign_up_form(request)
    context = {"form": form, "may_sign_up": settings.SIGNUP == "open"}
    return form.submit(make, once=False) or render(
        request, "console/signup.html", context, status=form.status
    )


@console.page("logout/", "logout", public=True)
@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("console:login")
