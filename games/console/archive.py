"""Importing a campaign's archive."""

import secrets

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from doors import imports, receipts
from doors.problems import Malformed, Problem
from games.archive.format import CampaignArchive
from games.archive.reading import import_campaign
from play.console.site import Visit, console


@console.page("campaigns/import/", "import_campaign")
def import_page(request: Visit) -> HttpResponse:
    problem = None
    if request.method == "POST":
        try:
            archive = _uploaded(request)
            key = request.POST.get(":key") or secrets.token_urlsafe(16)
            made = receipts.once(
                request.user.pk, key, archive, lambda: import_campaign(request.user, archive).pk
            )
        except Problem as refused:
            problem = refused
        else:
            messages.success(request, "The campaign is imported. Send each player the link to their seat.")
            return HttpResponseRedirect(reverse("console:campaign_settings", args=[made]))
    context = {"problem": problem, "key": secrets.token_urlsafe(16)}
    return render(request, "games/settings/import.html", context, status=problem.status if problem else 200)


def _uploaded(request: Visit) -> CampaignArchive:
    if "archive" not in request.FILES:
        raise Malformed("Choose the archive: a campaign's export in JSON.")
    content = b"".join(request.FILES.getlist("archive")[0].chunks())
    try:
        return imports.read(CampaignArchive, content)
    except Malformed as invalid:
        raise Malformed(f"That is not a whole campaign archive. {invalid.detail}") from None
