from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from accounts.models import User
from doors.files import PART_BYTES
from doors.operations import operation
from doors.pages import PAGE_SIZE, After, Limit, Page, page
from doors.shapes import Id
from play.exports import services
from play.exports.models import Export
from play.exports.services import ExportView
from play.exports.sources import FORMATS


@operation("GET", "/exports")
def exports(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[ExportView]:
    """The caller's exports, newest first."""
    return page(Export.objects.visible_to(user), services.show, after, limit)


@operation("GET", "/exports/{export}")
def export(user: User, export: Id) -> ExportView:
    """An export's status and progress."""
    return services.show(services.find(user, export))


@operation("GET", "/exports/{export}/file")
def export_file(user: User, export: Id) -> HttpResponseBase:
    """Download a finished export. Only whoever asked for it may."""
    found = services.find(user, export)
    headers = {
        "Content-Type": FORMATS[found.format].media_type,
        "Content-Disposition": content_disposition_header(True, found.filename),
        "Content-Security-Policy": "sandbox",
        "Cache-Control": "no-store",
    }
    file = services.file_of(found)
    if file.size <= PART_BYTES:
        return HttpResponse(file.read(), headers=headers)
    return StreamingHttpResponse(file.chunks(), headers=headers | {"Content-Length": str(file.size)})


@operation("POST", "/exports/{export}/retry", scope="play", status=202)
def retry_export(user: User, export: Id) -> ExportView:
    """Build a failed or expired export again, from the game as it is now."""
    return services.retry(user, export)


@operation("DELETE", "/exports/{export}")
def delete_export(user: User, export: Id) -> None:
    """Delete an export and its file."""
    services.find(user, export).delete()
