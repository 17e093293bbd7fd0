"""The sidebar of the operator's /admin/."""

from functools import partial
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from play.models import Job

_PAGES = (
    ("Users", "person", "accounts.user", ""),
    ("Campaigns", "playing_cards", "games.campaign", ""),
    ("Jobs", "schedule", "play.job", ""),
    ("Failed jobs", "error", "play.job", "?status__exact=failed"),
    ("Quotas", "speed", "accounts.quotasetting", ""),
    ("Applications", "key", "oauth2_provider.application", ""),
    ("Audit trail", "history", "admin.logentry", ""),
)


def navigation(request: HttpRequest) -> list[dict[str, Any]]:
    items = []
    for title, icon, model, query in _PAGES:
        app, name = model.split(".")
        link = reverse(f"admin:{app}_{name}_changelist")
        items.append(
            {
                "title": title,
                "icon": icon,
                "link": link + query,
                "active": request.path.startswith(link) and bool(query) == _shows_failures(request),
                "permission": partial(_may_view, f"{app}.view_{name}"),
            }
            | ({"badge": f"{__name__}.failures"} if query else {})
        )
    return [{"items": items}]


def failures(request: HttpRequest) -> str:
    return str(Job.objects.filter(status=Job.Status.FAILED).count())


def _shows_failures(request: HttpRequest) -> bool:
    return request.GET.get("status__exact") == Job.Status.FAILED


def _may_view(permission: str, request: HttpRequest) -> bool:
    return request.user.has_perm(permission)
