"""Django's default storage. Files are rows, so every node has them and one backup holds everything."""

from typing import Any

from django.core.files.base import ContentFile, File
from django.core.files.storage import Storage
from django.db.models.functions import Length
from django.utils.deconstruct import deconstructible

from doors.models import StoredFile


@deconstructible
class DatabaseStorage(Storage):
    def _open(self, name: str, mode: str = "rb") -> File[Any]:
        return ContentFile(bytes(_read(name, "content")), name)

    def _save(self, name: str, content: File[Any]) -> str:
        content.seek(0)
        StoredFile.objects.create(name=name, content=content.read())
        return name

    def delete(self, name: str) -> None:
        StoredFile.objects.filter(name=name).delete()

    def exists(self, name: str) -> bool:
        return StoredFile.objects.filter(name=name).exists()

    def size(self, name: str) -> int:
        return int(_read(name, Length("content")))


def _read(name: str, column: str | Length) -> Any:
    for value in StoredFile.objects.filter(name=name).values_list(column, flat=True):
        return value
    raise FileNotFoundError(name)
