"""The pages that a message links to. Opening one changes nothing, since mail scanners open links too."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from accounts.api import Password
from doors import calls
from doors.rates import address_of
from doors.shapes import Shape
from members import emails, recovery, reminders
from members.api.account import ResetRequest
from play.console.forms import ShapeForm
from play.console.site import console


class NewPassword(Shape):
    new_password: Password
    """At least 8 characters, and not a common one."""


def _code(request: HttpRequest) -> str:
    calls.ANONYMOUS_REQUESTS.spend(address_of(request))
    return request.GET.get("code", "").strip()


@console.page("forgot-password/", "forgot_password", public=True)
def forgot_password(request: HttpRequest) -> HttpResponse:
    def ask(given: ResetRequest) -> None:
        recovery.request(given.email, address_of(request))
        messages.success(request, "If an account has confirmed that address, a link is on its way to it.")

    form = ShapeForm(ResetRequest, request, labels={"email": "Email address"})
    context = {"form": form, "sends_mail": settings.SENDS_MAIL}
    return form.submit(ask, once=False) or render(request, "members/forgot.html", context, status=form.status)


@console.page("new-password/", "new_password", public=True)
def new_password(request: HttpRequest) -> HttpResponse:
    def reset(given: NewPassword) -> str:
        recovery.reset(code, given.new_password)
        messages.success(request, "Your password is changed. Log in with it.")
        return reverse("console:login")

    code, form = _code(request), ShapeForm(NewPassword, request)
    context = {"form": form, "holder": recovery.holder(code)}
    return form.submit(reset, once=False) or render(
        request, "members/new_password.html", context, status=form.status
    )


@console.page("confirm-email/", "confirm_email", public=True)
def confirm_email(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        emails.confirm(_code(request))
        messages.success(request, "Your address is confirmed.")
        return redirect("console:account")
    return render(request, "members/confirm_email.html", {"holder": emails.claimant(_code(request))})


@console.page("stop-reminders/", "stop_reminders", public=True)
@csrf_exempt  # A mail program posts here itself (RFC 8058), and the code is the proof.
def stop_reminders(request: HttpRequest) -> HttpResponse:
    if stopped := request.method == "POST":
        reminders.stop(_code(request))
    return render(request, "members/stop_reminders.html", {"stopped": stopped})
