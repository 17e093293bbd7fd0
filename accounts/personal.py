"""What each app holds about a user: for the download of their data, and for deleting their account.

An app takes part through its `personal` module:

    @personal.files
    def my_journals(user: User) -> Iterator[personal.File]:
        yield "journals.json", [...]

Deletion removes the user's row, so whatever is theirs alone needs only a cascading foreign key.
"""

from collections.abc import Callable, Iterable, Iterator

from django.dispatch import Signal

from accounts.models import User

File = tuple[str, Iterable[object]]
"""A path in the download, and the items of the JSON array that it holds. They are read one at a time."""

Source = Callable[[User], Iterator[File]]

SOURCES: list[Source] = []

leaving = Signal()
"""Sent with `user`, in the transaction that deletes them. A receiver lets go of what others still need."""


def files(source: Source) -> Source:
    SOURCES.append(source)
    return source
