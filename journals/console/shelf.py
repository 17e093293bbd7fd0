"""Listing, beginning, importing and deleting journals."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from doors.pages import PAGE_SIZE
from doors.problems import Malformed, Problem
from journals.rules.story import NOTICE
from journals.services import archives, journals
from journals.services.journals import NewJournal
from play.console.forms import ShapeForm
from play.console.site import Visit, console

ON_THE_HOME_PAGE = 5

console.link("Journals", "journals", order=30)


@console.panel(order=30)
def my_journals(request: Visit) -> str:
    listed = journals.listed(request.user, None, ON_THE_HOME_PAGE)
    return render_to_string("journals/panel.html", {"listed": listed}, request)


@console.page("journals/", "journals")
def shelf(request: Visit) -> HttpResponse:
    listed = journals.listed(request.user, request.GET.get("after"), PAGE_SIZE)
    return render(request, "journals/shelf.html", {"listed": listed, "notice": NOTICE})


@console.page("journals/new/", "new_journal")
def begin(request: Visit) -> HttpResponse:
    decks = {"digital": "Draw for me", "physical": "I have my own cards"}
    form = ShapeForm(NewJournal, request, names={"deck": decks})
    done = form.submit(lambda new: reverse("console:journal", args=[journals.create(request.user, new).id]))
    return done or render(request, "journals/new.html", {"form": form}, status=form.status)


@console.page("journals/import/", "import_journal")
def bring_in(request: Visit) -> HttpResponse:
    if request.method != "POST":
        return render(request, "journals/import.html")
    try:
        files = request.FILES.getlist("archive")
        if not files:
            raise Malformed("Choose the archive's file.")
        return redirect("console:journal", archives.restore(request.user, archives.read(files[0].read())).id)
    except Problem as problem:
        return render(request, "journals/import.html", {"problem": problem}, status=problem.status)


@console.page("journals/<journal_id>/delete/", "delete_journal")
def delete(request: Visit, journal_id: str) -> HttpResponse:
    if request.method == "POST":
        journals.delete(request.user, journal_id)
        return redirect("console:journals")
    return render(request, "journals/delete.html", {"journal": journals.find(request.user, journal_id)})
