"""Reading a journal, sharing it, and making its book."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from journals.services import journals, quests
from journals.services.quests import JournalTitle
from play.console.forms import ShapeForm
from play.console.site import Visit, console
from play.exports.console import panel


@console.page("journals/<journal_id>/story/", "journal_story")
def read(request: Visit, journal_id: str) -> HttpResponse:
    return render(request, "journals/read.html", {"journal": journals.look(request.user, journal_id)})


@console.page("shared/<link>/", "shared_journal", public=True)
def read_shared(request: HttpRequest, link: str) -> HttpResponse:
    response = render(request, "journals/shared.html", {"journal": journals.shared(link)})
    response["X-Robots-Tag"] = "noindex"
    return response


@console.page("journals/<journal_id>/book/", "journal_book")
def book(request: Visit, journal_id: str) -> HttpResponse:
    journal = journals.find(request.user, journal_id)
    if change := {"make": journals.share, "revoke": journals.revoke}.get(request.POST.get("link", "")):
        change(request.user, journal_id)
        return redirect(f"{request.path}#link")
    form = ShapeForm(JournalTitle, request, name="title", initial={"title": journal.title})
    if done := form.submit(lambda new: quests.retitle(request.user, journal_id, new.title)):
        return done
    link = journal.link and request.build_absolute_uri(reverse("console:shared_journal", args=[journal.link]))
    context = {
        "journal": {"id": journal.pk, "title": journal.title},
        "exports": panel(request, journal_id),
        "link": link,
        "form": form,
    }
    return render(request, "journals/book.html", context, status=form.status)
