"""Django's default storage. Files are rows, so every node has them and one backup holds everything.

A driver copies a value several times over, so a large file is kept in parts: `name#0`, `name#1` and so on.
"""

import io
from typing import Any

from django.core.files.base import ContentFile, File
from django.core.files.storage import Storage
from django.db.models import Q, QuerySet
from django.db.models.functions import Length
from django.utils.deconstruct import deconstructible

from doors.models import StoredFile

PART_BYTES = 4 * 1024 * 1024


@deconstructible
class DatabaseStorage(Storage):
    def _open(self, name: str, mode: str = "rb") -> File[Any]:
        for content in StoredFile.objects.filter(name=name).values_list("content", flat=True):
            return ContentFile(bytes(content), name)
        size = self.size(name)
        file = File(io.BufferedReader(_Parts(name, size)), name)
        file.size = size
        return file

    def _save(self, name: str, content: File[Any]) -> str:
        content.seek(0)
        for part in [name] if content.size <= PART_BYTES else _parts(name, content.size):
            StoredFile.objects.create(name=part, content=content.read(PART_BYTES))
        return name

    def delete(self, name: str) -> None:
        _rows(name).delete()

    def exists(self, name: str) -> bool:
        return StoredFile.objects.filter(name__in=(name, f"{name}#0")).exists()

    def size(self, name: str) -> int:
        if sizes := list(_rows(name).values_list(Length("content"), flat=True)):
            return int(sum(sizes))
        raise FileNotFoundError(name)


def _parts(name: str, size: int) -> list[str]:
    return [f"{name}#{start // PART_BYTES}" for start in range(0, size, PART_BYTES)]


def _rows(name: str) -> QuerySet[StoredFile]:
    return StoredFile.objects.filter(Q(name=name) | Q(name__startswith=f"{name}#"))


class _Parts(io.RawIOBase):
    """Reads from start to end, and holds one part at a time."""

    def __init__(self, name: str, size: int) -> None:
        self._unread = _parts(name, size)
        self._part = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (taken := self._part.readinto(buffer)) and self._unread:
            self._part = io.BytesIO(StoredFile.objects.get(name=self._unread.pop(0)).content)
        return taken
