from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse

from doors.pages import PAGE_SIZE, page
from members.console import secrets
from play.console.forms import ShapeForm
from play.console.site import Visit, console
from play.kinds import KINDS
from webhooks import api, services
from webhooks.models import Webhook
from webhooks.services import WebhookSettings

_NAMES = {
    "format": {"standard": "Standard Webhooks", "discord": "Discord"},
    "topics": {
        "story": "The story",
        "play": "Cards and numbers",
        "talk": "Table talk",
        "your_move": "When it is my move",
    },
}


def _form(
    request: Visit, initial: Mapping[str, Any], without: tuple[str, ...] = ()
) -> ShapeForm[WebhookSettings]:
    ids = request.user.readings.filter(log__kind="campaign").values_list("log", flat=True)
    titles = KINDS["campaign"].titles(list(ids))
    if initial.get("campaign"):  # Or saving would widen it to every campaign.
        titles.setdefault(initial["campaign"], "One that I have left")
    return ShapeForm(
        WebhookSettings,
        request,
        initial=initial,
        without=without if titles else (*without, "campaign"),
        choices={"campaign": list(titles)},
        names={**_NAMES, "campaign": titles | {"": "All of mine"}},
        labels={"url": "Address", "topics": "What to send", "my_cards": "Include my cards", "active": "On"},
    )


@console.page("account/webhooks/", "webhooks")
def webhooks(request: Visit) -> HttpResponse:
    def create(chosen: WebhookSettings) -> str:
        made = services.create(request.user, None, chosen)
        secrets.hold(request, made.secret if made.format == "standard" else None)
        return reverse("console:webhook", args=[made.pk])

    form = _form(request, {"format": "standard", "topics": ["story", "your_move"]}, ("active",))
    context = {
        "form": form,
        "webhooks": Webhook.objects.visible_to(request.user).select_related("application").order_by("-pk"),
    }
    return secrets.show(request, form.submit(create), "members/webhooks.html", context, form.status)


@console.page("account/webhooks/<webhook_id>/", "webhook")
def webhook(request: Visit, webhook_id: str) -> HttpResponse:
    def save(chosen: WebhookSettings) -> None:
        services.change(found, chosen)
        messages.success(request, "Saved.")

    found = services.own(request.user, None, webhook_id)
    if "delete" in request.POST:
        found.delete()
        messages.success(request, "The webhook is deleted.")
        return redirect("console:webhooks")
    form = _form(request, {name: getattr(api.shown(found), name) for name in WebhookSettings.model_fields})
    after = request.GET.get("after", "")
    context = {
        "form": form,
        "webhook": found,
        "log": page(found.deliveries.all(), api.logged, after if after.isalnum() else None, PAGE_SIZE),
    }
    done = _press(request, found) or form.submit(save)
    return secrets.show(request, done, "members/webhook.html", context, form.status)


def _press(request: Visit, found: Webhook) -> HttpResponseRedirect | None:
    if "ping" in request.POST:
        services.ping(found)
        messages.success(request, "A test is on its way. Reload in a moment to see how it went.")
    elif "replay" in request.POST:
        services.replay(services.delivery_of(found, request.POST["replay"]))
        messages.success(request, "It will be sent again.")
    elif "new_secret" in request.POST:
        services.replace_secret(found)
        secrets.hold(request, found.secret)
    else:
        return None
    return HttpResponseRedirect(request.path)
