"""A book as EPUB 3."""

import io
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from play.books import html
from play.books.html import line
from play.books.model import Book, Written
from tarot import faces
from tarot.cards import Card

_XML = '<?xml version="1.0" encoding="utf-8"?>\n'
_XHTML = "application/xhtml+xml"
_CONTAINER = f"""{_XML}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>"""


def write(book: Book) -> Written:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        archive.writestr("META-INF/container.xml", _CONTAINER)
        pages = []
        for name, title, body in _pages(book):
            dated = zipfile.ZipInfo(f"book/{name}.xhtml", datetime.now(UTC).timetuple()[:6])
            dated.compress_type = zipfile.ZIP_DEFLATED
            with io.TextIOWrapper(archive.open(dated, "w"), "utf-8", newline="") as page:
                page.writelines(_page(book, title, body))
            pages.append(name)
        for card in book.cards():
            archive.writestr(f"book/cards/{card}.svg", faces.face(card))
        archive.writestr("book/book.css", html.STYLE)
        archive.writestr("book/package.opf", _package(book, pages))
    return Written(content.getvalue())


def _pages(book: Book) -> Iterator[tuple[str, str, Iterable[str]]]:
    yield "title", book.title, [html.title_page(book, _image), html.colophon(book)]
    yield "contents", book.contents, [f'<nav epub:type="toc">{html.contents(book, "chapter-{}.xhtml")}</nav>']
    for number, chapter in enumerate(book.chapters, 1):
        yield f"chapter-{number}", chapter.full_title, html.chapter(chapter, number, _image)


def _image(card: Card) -> str:
    return f'<img class="face" src="cards/{card}.svg" alt="{card.label}"/>'


def _page(book: Book, title: str, body: Iterable[str]) -> Iterator[str]:
    yield f"""{_XML}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"
 lang="{line(book.language)}">
<head><title>{line(title) or "…"}</title><link rel="stylesheet" href="book.css"/></head>
<body>"""
    yield from body
    yield "</body></html>"


def _package(book: Book, pages: list[str]) -> str:
    navigation = {"contents": ' properties="nav"'}
    items = [
        '<item id="style" href="book.css" media-type="text/css"/>',
        *(f'<item id="{n}" href="{n}.xhtml" media-type="{_XHTML}"{navigation.get(n, "")}/>' for n in pages),
        *(f'<item id="{card}" href="cards/{card}.svg" media-type="image/svg+xml"/>' for card in book.cards()),
    ]
    creator = f"<dc:creator>{author}</dc:creator>" if (author := line(book.author)) else ""
    return f"""{_XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">{uuid.uuid5(uuid.NAMESPACE_URL, f"trionfi:{book.id}").urn}</dc:identifier>
<dc:title>{line(book.title) or "…"}</dc:title>{creator}<dc:language>{line(book.language)}</dc:language>
<meta property="dcterms:modified">{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}</meta></metadata>
<manifest>{"".join(items)}</manifest>
<spine>{"".join(f'<itemref idref="{name}"/>' for name in pages)}</spine></package>"""
