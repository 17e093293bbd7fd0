"""The devices and applications that can act for a user."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts import applications, services
from accounts.api import Password
from doors.shapes import Line, Shape
from members.api.applications import authorized
from members.console import secrets
from members.console.account import CURRENT, confirmed
from play.console.forms import ShapeForm
from play.console.site import Visit, console


class PersonalToken(Shape):
    name: Line
    password: Password


@console.page("account/devices/", "devices")
def devices(request: Visit) -> HttpResponse:
    user = request.user

    def issue(given: PersonalToken) -> None:
        secrets.hold(request, services.issue_token(confirmed(request, given.password), given.name)[1])

    if token := request.POST.get("sign_out"):
        services.revoke_token(user, token)
        messages.success(request, "That device is signed out.")
        return redirect(request.path)
    if client_id := request.POST.get("shut_out"):
        applications.withdraw_consent(user, client_id)
        messages.success(request, "That application is shut out.")
        return redirect(request.path)
    form = ShapeForm(
        PersonalToken,
        request,
        labels={"name": "What it is for", "password": "Your password"},
        autocomplete=CURRENT,
    )
    context = {
        "form": form,
        "devices": user.tokens.order_by("-pk"),
        "authorized": [authorized(row) for row in applications.allowed_by(user).order_by("name")],
    }
    return secrets.show(request, form.submit(issue, once=False), "members/devices.html", context, form.status)
