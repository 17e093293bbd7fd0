import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from doors.models import StoredFile


def test_a_file_is_kept_in_the_database(db):
    first = default_storage.save("books/a.pdf", ContentFile(b"\x00\xff"))
    second = default_storage.save("books/a.pdf", ContentFile(b""))
    assert [default_storage.open(name).read() for name in (first, second)] == [b"\x00\xff", b""]
    assert (default_storage.size(first), StoredFile.objects.count()) == (2, 2)
    default_storage.delete(first)
    with pytest.raises(FileNotFoundError):
        default_storage.open(first)
