"""A user's data as a zip, written one item at a time so that its size costs no memory."""

import io
import zipfile
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse
from django.utils import timezone

from accounts import personal
from accounts.models import User
from doors import wire
from doors.rates import Rate

DOWNLOADS = Rate("downloads of your data", 5, seconds=3600)
BYTES_AT_ONCE = 64 * 1024
BYTES_IN_MEMORY = 4 * 1024 * 1024


def _write_array(entry: IO[bytes], items: Iterable[object]) -> None:
    with entry:
        entry.write(b"[")
        for number, item in enumerate(items):
            entry.write((b",\n" if number else b"\n") + wire.encode(item))
        entry.write(b"\n]\n")


def of(user: User) -> FileResponse:
    DOWNLOADS.spend(user.pk)
    file = SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115 - the response closes it
    with zipfile.ZipFile(file, "w") as archive:
        for source in personal.SOURCES:
            for name, items in source(user):
                dated = zipfile.ZipInfo(name, timezone.now().timetuple()[:6])
                dated.compress_type = zipfile.ZIP_DEFLATED
                dated._compresslevel = 1  # type: ignore[attr-defined]  # Public only from Python 3.13.
                with archive.open(dated, "w", force_zip64=True) as entry:
                    _write_array(io.BufferedWriter(entry, BYTES_AT_ONCE), items)  # type: ignore[arg-type]
    file.seek(0)
    return FileResponse(
        file, as_attachment=True, filename="trionfi-data.zip", headers={"Cache-Control": "no-store"}
    )
