"""A knight's story as a book."""

from collections.abc import Iterator

from journals.rules.pack import BookWords, Pack
from journals.rules.state import Quest
from journals.rules.story import NOTICE, DeedView, EndingView, KnightStory, YearView, fill, story
from play.books.model import Block, Book, Chapter, Epigraph, Heading, Item, Items, Note, Prose, Reading

COLOPHON = f"Played with Chalice, a game by Noora Rose, and written in Trionfi.\n\n{NOTICE}"


def book(quest: Quest, pack: Pack, author: str) -> Book:
    told = story(quest, pack.book)
    return Book(
        id=quest.id,
        title=told.title,
        subtitle=fill(pack.book.subtitle, told.knight) if told.knight else "",
        author=author,
        cover=[origin.card for origin in told.origins],
        colophon=COLOPHON,
        language=pack.language,
        contents=pack.book.contents,
        chapters=list(_chapters(told, pack.book)),
    )


def _chapters(told: KnightStory, words: BookWords) -> Iterator[Chapter]:
    origins: list[Block] = [Reading(each.card, each.title, text=each.text) for each in told.origins]
    if told.prologue and told.prologue.text:
        origins += [Heading(words.prologue), Prose(told.prologue.text)]
    yield Chapter(words.origins, origins)
    yield from (_year(year, words) for year in told.years)
    if told.ending:
        yield Chapter(told.ending.title, list(_ending(told.ending)), words.ending)
    if told.knight:
        yield Chapter(words.sheet, list(_sheet(told, words)))


def _year(year: YearView, words: BookWords) -> Chapter:
    name = fill(words.year, year.number)
    blocks: list[Block] = [_deed(deed, words) for deed in year.deeds]
    if year.chanson is None:
        return Chapter(name, blocks)
    blocks += [Heading(words.chanson), Prose(year.chanson.text)]
    return Chapter(year.chanson.title, blocks, name) if year.chanson.title else Chapter(name, blocks)


def _deed(deed: DeedView, words: BookWords) -> Reading:
    title = f"{fill(words.deed, deed.number)} · {deed.card.label}"
    return Reading(
        deed.card, title, deed.prompt, deed.entry.text if deed.entry else "", deed.changes, deed.struck
    )


def _ending(ending: EndingView) -> Iterator[Block]:
    if ending.grail:
        yield Prose(ending.grail.text)
    yield Note(ending.prompt)
    if ending.entry:
        yield Prose(ending.entry.text)
    if ending.sentence:
        yield Epigraph(ending.sentence.text)


def _sheet(told: KnightStory, words: BookWords) -> Iterator[Block]:
    yield Heading(words.names)
    yield Items([Item(name.name, name.account, name.struck) for name in told.names])
    for kind, heading in (("passion", words.passions), ("binding", words.bindings)):
        yield Heading(heading)
        yield Items([Item(t.name, t.account, t.struck) for t in told.traits if t.kind == kind])
