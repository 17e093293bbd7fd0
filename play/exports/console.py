"""The panel from which a game's book and archive are made and fetched."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from doors.problems import Missing
from play.console.forms import ShapeForm
from play.console.site import Visit, console
from play.exports import services
from play.exports.models import Export
from play.exports.services import NewExport
from play.exports.sources import FORMATS, SOURCES
from play.models import Log

SHOWN = 6


def panel(request: Visit, log_id: str) -> SafeString:
    """A `<section class="panel">` that keeps itself up to date."""
    return render_to_string("exports/panel.html", _context(request, log_id), request)


def _context(request: Visit, log_id: str) -> dict[str, object]:
    latest = Export.objects.visible_to(request.user).filter(log=log_id).order_by("-pk")[:SHOWN]
    rows = [(services.show(export), FORMATS[export.format].label) for export in latest]
    return {"log_id": log_id, "formats": FORMATS, "rows": rows}


@console.page("exports/<log_id>/", "exports")
def exports(request: Visit, log_id: str) -> HttpResponse:
    log = Log.objects.visible_to(request.user).filter(pk=log_id, kind__in=SOURCES)
    kind = log.values_list("kind", flat=True).first()
    if kind is None:
        raise Missing("game")
    if request.method != "POST":
        return render(request, "exports/page.html", _context(request, log_id))
    if "retry" in request.POST:
        services.retry(request.user, request.POST["retry"].replace("\x00", ""))
    else:
        services.start(request.user, kind, log_id, ShapeForm(NewExport, request).parse().format)
    return redirect("console:exports", log_id)
