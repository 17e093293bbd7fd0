"""A developer's OAuth applications."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse

from accounts import applications as services
from members.api import applications as api
from members.console import secrets
from play.console.forms import ShapeForm
from play.console.site import Visit, console

_LABELS = {"redirect_uris": "Redirect URIs", "confidential": "It runs on a server"}


@console.page("account/applications/", "applications")
def applications(request: Visit) -> HttpResponse:
    def register(new: api.NewApplication) -> str:
        made = api.register_application(request.user, new)
        secrets.hold(request, made.client_secret)
        return reverse("console:application", args=[made.client_id])

    form = ShapeForm(api.NewApplication, request, labels=_LABELS)
    context = {"form": form, "applications": services.registered_by(request.user).order_by("-pk")}
    return secrets.show(request, form.submit(register), "members/applications.html", context, form.status)


@console.page("account/applications/<client_id>/", "application")
def application(request: Visit, client_id: str) -> HttpResponse:
    def save(given: api.ApplicationSettings) -> None:
        api.update_application(request.user, client_id, given)
        messages.success(request, "Saved.")

    shown = api.registered(services.own(request.user, client_id))
    if "delete" in request.POST:
        api.delete_application(request.user, client_id)
        messages.success(request, f"{shown.name} is deleted.")
        return redirect("console:applications")
    form = ShapeForm(
        api.ApplicationSettings,
        request,
        initial={"name": shown.name, "redirect_uris": shown.redirect_uris},
        labels=_LABELS,
    )
    done = form.submit(save) if "new_secret" not in request.POST else HttpResponseRedirect(request.path)
    if "new_secret" in request.POST:
        secrets.hold(request, services.replace_secret(request.user, client_id)[1])
    return secrets.show(
        request, done, "members/application.html", {"form": form, "application": shown}, form.status
    )
