"""The formats, and where each kind of log gets its book and its archive."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from accounts.models import User
from play.books import epub, html, markdown, pdf
from play.books.model import Book, Written

ExportFormat = Literal["markdown", "html", "pdf", "epub", "json"]


@dataclass(frozen=True, slots=True)
class Format:
    label: str
    extension: str
    media_type: str
    write: Callable[[Book], Written] | None
    """None for the archive, which is not made from the book."""


FORMATS: dict[str, Format] = {
    "pdf": Format("PDF", "pdf", "application/pdf", pdf.write),
    "epub": Format("EPUB", "epub", "application/epub+zip", epub.write),
    "html": Format("Web page", "html", "text/html; charset=utf-8", html.write),
    "markdown": Format("Markdown", "md", "text/markdown; charset=utf-8", markdown.write),
    "json": Format("Archive", "json", "application/json", None),
}

SOURCES: dict[str, "Source"] = {}


@dataclass(frozen=True, kw_only=True)
class Source:
    """Both functions take the export's owner and the log's id, and give only what that user may know.

    If either raises a `Problem`, the export fails with its words.
    """

    kind: str
    book: Callable[[User, str], Book]
    archive: Callable[[User, str], Written]

    def __post_init__(self) -> None:
        SOURCES[self.kind] = self
