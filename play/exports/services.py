"""Asking for an export, following it and fetching its file."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, cast

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.text import slugify

from accounts.models import User
from doors.problems import Conflict, Missing
from doors.rates import Rate
from doors.shapes import Shape
from doors.writing import writing
from play.exports.models import Export
from play.exports.sources import FORMATS, ExportFormat
from play.exports.tasks import build_export
from play.kinds import KINDS
from play.models import Log

EXPORTING = Rate("exports", 60, 600)
MOST_KEPT_OF_A_GAME = 20

ExportStatus = Literal["pending", "running", "done", "failed", "expired"]


class NewExport(Shape):
    format: ExportFormat
    """`json` is the archive, which can be imported again. The rest are the book."""


@dataclass(slots=True, kw_only=True)
class ExportView:
    id: str
    game: str
    """The id of the journal or campaign."""
    format: ExportFormat
    status: ExportStatus
    progress: int
    """From 0 to 100."""
    error: str | None
    """Why it failed."""
    warnings: list[str]
    """Names any character that the PDF has no font for, or says that an archive is too large to import."""
    filename: str
    size: int | None
    file: str | None
    """The path to download, once it is done."""
    created: datetime
    expires: datetime | None


def show(export: Export) -> ExportView:
    status = "expired" if export.expires and export.expires <= timezone.now() else export.status
    return ExportView(
        id=export.id,
        game=export.log_id,
        format=cast(ExportFormat, export.format),
        status=cast(ExportStatus, str(status)),
        progress=export.progress,
        error=export.error or None,
        warnings=export.warnings,
        filename=export.filename,
        size=export.size,
        file=f"/api/v1/exports/{export.id}/file" if status == "done" else None,
        created=export.created,
        expires=export.expires,
    )


def find(user: User, export_id: str) -> Export:
    if export := Export.objects.visible_to(user).filter(pk=export_id).first():
        return export
    raise Missing("export")


def start(user: User, kind: str, log_id: str, format: ExportFormat) -> ExportView:
    if not Log.objects.visible_to(user).filter(pk=log_id, kind=kind).exists():
        raise Missing(kind)
    EXPORTING.spend(user.pk)
    title = slugify(KINDS[kind].titles([log_id])[log_id], allow_unicode=True)[:60] or kind
    with writing():
        export = Export.objects.create(
            owner=user, log_id=log_id, format=format, filename=f"{title}.{FORMATS[format].extension}"
        )
        build_export.enqueue(export_id=export.id)
        surplus = Export.objects.filter(owner=user, log=log_id).order_by("-pk")[MOST_KEPT_OF_A_GAME:]
        Export.objects.filter(pk__in=surplus.values("pk")).delete()
    return show(export)


def retry(user: User, export_id: str) -> ExportView:
    export = find(user, export_id)
    if (status := show(export).status) not in ("failed", "expired"):
        raise Conflict(
            f"This export is {status}. Only a failed or expired one is retried.", code="not_failed"
        )
    EXPORTING.spend(user.pk)
    with writing():
        Export.objects.filter(pk=export.pk, status=export.status).update(
            status=Export.Status.PENDING,
            progress=0,
            tries=0,
            error="",
            warnings=[],
            size=None,
            created=timezone.now(),
            expires=None,
        )
        build_export.enqueue(export_id=export.id)
    return show(find(user, export_id))


def file_of(export: Export) -> File[bytes]:
    status = show(export).status
    if status != "done":
        advice = "Retry it." if status in ("failed", "expired") else "Ask again when its status is done."
        raise Conflict(f"This export is {status}, so it has no file. {advice}", code=f"export_{status}")
    return default_storage.open(export.path)
