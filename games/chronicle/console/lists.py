"""Characters Known and Trump Interpretations."""

from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import redirect

from games.chronicle import known, papers, trumps
from games.chronicle.access import member
from games.chronicle.console.frame import EditForm, address, cursor, show
from games.chronicle.known import KnownEdit, KnownFacts
from games.chronicle.trumps import TrumpNotesEdit
from play.console.forms import ShapeForm
from play.console.site import Visit, console

ENTRIES_SHOWN = 100
PLAYS_SHOWN = 10


@console.page("campaigns/<campaign_id>/notebook/", "known")
def characters_known(request: Visit, campaign_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    form = ShapeForm(KnownFacts, request)
    entries = Paginator(known.listed(reader).order_by("kind", Lower("name"), "pk"), ENTRIES_SHOWN)
    return form.submit(lambda facts: known.add(reader, facts)) or show(
        request,
        reader,
        "known",
        form.status,
        part="known",
        form=form,
        entries=entries.get_page(request.GET.get("page")),
    )


@console.page("campaigns/<campaign_id>/notebook/known/<known_id>/", "known_entry")
def known_entry(request: Visit, campaign_id: str, known_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    row = known.find(reader, known_id)
    if "unlink" in request.POST:
        known.unlink(reader, known_id, request.POST["unlink"])
        return redirect(request.path)
    if "delete" in request.POST:
        papers.delete(reader, row)
        return redirect(address(reader, "known"))
    form = EditForm(KnownEdit, request, row.version, initial=vars(row))
    return form.submit(lambda change: known.edit(reader, known_id, change)) or show(
        request,
        reader,
        "known_entry",
        form.status,
        part="known",
        form=form,
        entry=known.entry(reader, row),
        may_delete=papers.may_delete(reader, row),
    )


@console.page("campaigns/<campaign_id>/notebook/trumps/", "trumps")
def every_trump(request: Visit, campaign_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    return show(request, reader, "trumps", part="trumps", trumps=trumps.interpretations(reader))


@console.page("campaigns/<campaign_id>/notebook/trumps/<card>/", "trump")
def one_trump(request: Visit, campaign_id: str, card: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    trump = trumps.interpretation(reader, card)
    form = EditForm(
        TrumpNotesEdit, request, trump.version, initial={"notes": trump.notes}, labels={"notes": "Our notes"}
    )
    return form.submit(lambda edit: trumps.write_notes(reader, card, edit)) or show(
        request,
        reader,
        "trump",
        form.status,
        part="trumps",
        form=form,
        trump=trump,
        played=trumps.plays(reader, card, cursor(request), PLAYS_SHOWN),
    )
