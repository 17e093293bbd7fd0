"""Building an export, and letting it go."""

import logging
from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.db.models import F
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from doors.problems import Problem
from doors.writing import writing
from play.books.model import Unwritable, Written
from play.exports.models import Export, Exports
from play.exports.sources import FORMATS, SOURCES
from play.models import Log
from play.outbox.jobs import EXPORTS, job

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=7)
LISTED_FOR = timedelta(days=30)
MOST_TRIES = 3
UNDER_WAY = (Export.Status.PENDING, Export.Status.RUNNING)


def _owner(export_id: str) -> str | None:
    """A worker builds one export at a time for each user, so that their memory does not add up."""
    return Export.objects.filter(pk=export_id).values_list("owner", flat=True).first()


@job(EXPORTS, attempts=None, lease=timedelta(minutes=5), owner=_owner)
def build_export(export_id: str) -> None:
    """However often it runs, only the run that ends the export stores a file."""
    unfinished = Export.objects.filter(pk=export_id, status__in=UNDER_WAY)
    unfinished.update(status=Export.Status.RUNNING, progress=10, tries=F("tries") + 1)
    export = unfinished.select_related("owner").first()
    if export is None:
        return None
    if export.tries > MOST_TRIES:
        return _fail(unfinished, "The worker stopped each time it tried this export.")
    try:
        written = _write(export, unfinished)
    except (Problem, Unwritable) as cause:
        _fail(unfinished, str(cause))
    except OperationalError:
        raise  # The outbox tries again when the database is back.
    except Exception as error:
        logger.exception("Export %s failed", export_id)
        _fail(unfinished, f"The server met a fault of its own ({type(error).__name__}), and has logged it.")
    else:
        _keep(export, written, unfinished)


def _write(export: Export, unfinished: Exports) -> Written:
    kind = Log.objects.values_list("kind", flat=True).get(pk=export.log_id)
    source, write = SOURCES[kind], FORMATS[export.format].write
    if write is None:
        return source.archive(export.owner, export.log_id)
    book = source.book(export.owner, export.log_id)
    unfinished.update(progress=40)
    return write(book)


def _keep(export: Export, written: Written, unfinished: Exports) -> None:
    with writing():
        if unfinished.update(
            status=Export.Status.DONE,
            progress=100,
            warnings=list(written.warnings),
            size=len(written.content),
            expires=timezone.now() + KEPT_FOR,
        ):
            default_storage.delete(export.path)
            default_storage.save(export.path, ContentFile(written.content))


def _fail(unfinished: Exports, cause: str) -> None:
    unfinished.update(status=Export.Status.FAILED, progress=0, error=cause)


@job(EXPORTS, every=timedelta(hours=1), lease=timedelta(minutes=5))
def expire_exports() -> None:
    now = timezone.now()
    for export in Export.objects.filter(status=Export.Status.DONE, expires__lte=now):
        default_storage.delete(export.path)
        Export.objects.filter(pk=export.pk, expires__lte=now).update(status=Export.Status.EXPIRED)
    Export.objects.filter(created__lt=now - LISTED_FOR).delete()


@receiver(post_delete, sender=Export)
def _delete_the_file(instance: Export, **_: object) -> None:
    default_storage.delete(instance.path)
