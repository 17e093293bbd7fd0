"""A book as one HTML file that asks nothing of the network. Its markup is also XHTML, for the EPUB."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files

from play.books import text
from play.books.model import (
    Block,
    Book,
    Chapter,
    Epigraph,
    Heading,
    Item,
    Items,
    Note,
    Prose,
    Reading,
    Spread,
    Table,
    Written,
)
from play.books.room import encoded
from tarot import faces
from tarot.cards import Card

Picture = Callable[[Card], str]

STYLE = files(__package__).joinpath("book.css").read_text("utf-8")
_SCREEN = files(__package__).joinpath("screen.css").read_text("utf-8")


def write(book: Book) -> Written:
    return Written(encoded(_page(book)))


def _page(book: Book) -> Iterator[str]:
    pictures = "".join(f'<symbol id="{card}">{faces.face(card)}</symbol>' for card in book.cards())
    yield f"""<!doctype html>
<html lang="{line(book.language)}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{line(book.title)}</title><style>{STYLE}{_SCREEN}</style></head>
<body><svg class="pictures" aria-hidden="true">{pictures}</svg><main>
{title_page(book, _used)}
<nav>{contents(book, "#chapter-{}")}</nav>
"""
    for number, each in enumerate(book.chapters, 1):
        yield from chapter(each, number, _used)
        yield "\n"
    yield f"{colophon(book)}\n</main></body></html>\n"


def _used(card: Card) -> str:
    box = f"0 0 {faces.WIDTH} {faces.HEIGHT}"
    return (
        f'<svg class="face" viewBox="{box}" role="img" aria-label="{card.label}"><use href="#{card}"/></svg>'
    )


def title_page(book: Book, picture: Picture) -> str:
    return (
        f'<header class="title-page">{_spread(book.cover, picture)}{_tag("h1", book.title)}'
        f"{_tag('p', book.subtitle, 'subtitle')}{_tag('p', book.author, 'author')}</header>"
    )


def contents(book: Book, address: str) -> str:
    links = (
        f'<li><a href="{address.format(n)}">{line(each.full_title)}</a></li>'
        for n, each in enumerate(book.chapters, 1)
    )
    return f'{_tag("h2", book.contents)}<ol class="contents">{"".join(links)}</ol>'


def chapter(chapter: Chapter, number: int, picture: Picture) -> Iterator[str]:
    head = _tag("p", chapter.eyebrow, "eyebrow") + _tag("h2", chapter.title)
    yield f'<section class="chapter" id="chapter-{number}"><header>{head}</header>'
    yield from (f"\n{_block(block, picture)}" for block in chapter.blocks)
    yield "</section>"


def colophon(book: Book) -> str:
    return f'<footer class="colophon">{_prose(book.colophon)}</footer>'


def _block(block: Block, picture: Picture) -> str:
    match block:
        case Heading():
            return _tag("h3", block.text)
        case Prose():
            return _tag("p", block.speaker, "speaker") + _prose(block.text)
        case Note():
            return f'<div class="note">{_prose(block.text)}</div>'
        case Epigraph():
            return f'<blockquote class="epigraph">{_prose(block.text)}</blockquote>'
        case Spread():
            return _spread(block.cards, picture)
        case Reading():
            return _reading(block, picture)
        case Items():
            return f'<ul class="items">{"".join(map(_item, block.items))}</ul>'
        case Table():
            rows = "".join(_row("td", row) for row in block.rows)
            return f"<table><thead>{_row('th', block.head)}</thead><tbody>{rows}</tbody></table>"


def _reading(reading: Reading, picture: Picture) -> str:
    return (
        f'<div class="reading{" reversed" if reading.reversed else ""}">{picture(reading.card)}<div>'
        f'{_tag("p", reading.title, "speaker")}<div class="lead">{_prose(reading.lead)}</div>'
        f"{_prose(reading.text, struck=reading.struck)}"
        f'<div class="note">{"".join(_tag("p", note) for note in reading.notes)}</div></div></div>'
    )


def _item(item: Item) -> str:
    name = "s" if item.struck else "span"
    return f'<li><{name} dir="auto">{line(item.text)}</{name}>{_tag("p", item.note, "note")}</li>'


def _row(cell: str, words: Iterable[str]) -> str:
    return "<tr>" + "".join(f'<{cell} dir="auto">{line(each)}</{cell}>' for each in words) + "</tr>"


def _spread(cards: Sequence[Card], picture: Picture) -> str:
    return f'<div class="spread">{" ".join(map(picture, cards))}</div>'


def line(words: str) -> str:
    return escape(text.line(words))


def _tag(name: str, words: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f'<{name}{attribute} dir="auto">{line(words)}</{name}>' if words else ""


def _prose(words: str, struck: bool = False) -> str:
    shape = '<p dir="auto"><s>{}</s></p>' if struck else '<p dir="auto">{}</p>'
    return "".join(shape.format(escape(each).replace("\n", "<br/>")) for each in text.paragraphs(words))
