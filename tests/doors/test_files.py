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


@pytest.mark.parametrize("size", [10, 11, 20, 125])
def test_a_large_file_is_kept_in_parts(db, monkeypatch, size):
    monkeypatch.setattr("doors.files.PART_BYTES", 10)
    content = bytes(range(size))
    name, other = (default_storage.save("a", ContentFile(each)) for each in (content, b"other"))
    assert max(len(row.content) for row in StoredFile.objects.all()) == 10
    assert default_storage.open(name).read() == b"".join(default_storage.open(name).chunks(7)) == content
    assert default_storage.size(name) == size
    default_storage.delete(name)
    assert [row.name for row in StoredFile.objects.all()] == [other]
