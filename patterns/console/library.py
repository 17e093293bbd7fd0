"""The list of Patterns, and files of them."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from pydantic import BaseModel

from doors import imports
from doors.pages import PAGE_SIZE, Page
from doors.problems import Malformed, Missing, Problem
from patterns import reading
from patterns.console.choices import FILTERS
from patterns.console.form import read
from patterns.files import MOST_IN_A_FILE, PatternFile, cursors, export_library
from patterns.models import StoredPattern
from patterns.rules.names import count, title
from patterns.search import Search
from patterns.services import keeping, libraries
from patterns.services.campaigns import campaigns_of
from play.console.site import Visit, console

SHOWN_AT_HOME = 4

console.link("Patterns", "patterns", order=40)


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    name: str
    about: str
    price: str
    is_draft: bool


def what_it_is(view: reading.PatternView) -> str:
    words = (view.pattern.kind, view.review.type, view.review.stored.tier)
    return " · ".join(map(title, dict.fromkeys(filter(None, words))))


def _listings(found: Page[StoredPattern]) -> list[Listing]:
    return [
        Listing(
            view.id, view.pattern.name, what_it_is(view), str(view.review.price), bool(view.review.problems)
        )
        for view in reading.views_of(found.results)
    ]


def id_in(text: str, what: str) -> str | None:
    if text and not text.isalnum():
        raise Missing(what)
    return text or None


def campaign_in(request: Visit) -> str | None:
    return id_in(request.GET.get("campaign", ""), "campaign")


def _search_in(request: Visit) -> Search:
    return read(Search, {name: given for name in Search.model_fields if (given := request.GET.get(name))})


@console.panel(order=40)
def my_patterns(request: Visit) -> str:
    found = reading.find(request.user, None, Search(), None, SHOWN_AT_HOME)
    return render_to_string("patterns/panel.html", {"listed": _listings(found)}, request)


@console.page("patterns/", "patterns")
def library(request: Visit) -> HttpResponse:
    wanted, campaign_id = _search_in(request), campaign_in(request)
    found = reading.find(request.user, campaign_id, wanted, request.GET.get("after"), PAGE_SIZE)
    context = {
        "listed": _listings(found),
        "cursor": found.cursor,
        "wanted": wanted,
        "searching": wanted != Search(),
        "filtered": wanted != Search(q=wanted.q),
        "filters": [(name, label, choices, getattr(wanted, name)) for name, label, choices in FILTERS],
        "campaign": campaign_id,
        "campaigns": campaigns_of(request.user),
    }
    if not (campaign_id or context["searching"] or "after" in request.GET):
        context["given"] = _listings(reading.given_to(request.user, PAGE_SIZE))
    return render(request, "patterns/library.html", context)


def download(file: BaseModel, name: str) -> HttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{' '.join(name.split())}.json") or ""
    }
    text = file.model_dump_json(indent=2, exclude_none=True)
    return HttpResponse(text, content_type="application/json", headers=headers)


@console.page("patterns/export/", "export_patterns")
def export(request: Visit) -> HttpResponse:
    file = export_library(request.user, campaign_in(request), request.GET.get("after"))
    return download(file, "patterns")


@console.page("patterns/import/", "pattern_files")
def files(request: Visit) -> HttpResponse:
    refused = None
    if request.method == "POST":
        try:
            made = keeping.create_from_file(request.user, _uploaded(request).patterns)
        except Problem as problem:
            refused = problem
        else:
            messages.success(request, f"Imported {count(len(made), 'Pattern')}.")
            return redirect("console:patterns")
    library = libraries.library(request.user, campaign_in(request))
    context = {
        "refused": refused,
        "size": library.size,
        "most": MOST_IN_A_FILE,
        "cursors": cursors(library.pk, library.campaign_id),
    }
    return render(request, "patterns/files.html", context, status=refused.status if refused else 200)


def _uploaded(request: Visit) -> PatternFile:
    if not (sent := request.FILES.getlist("file")):
        raise Malformed("Choose a file first.")
    return imports.read(PatternFile, sent[0].read())
