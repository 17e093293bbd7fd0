from play.books.model import (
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
)
from tarot.cards import Card

SCRIPTS = {
    "Greek": "Ὁ ἱππότης ζητεῖ τὸ ποτήριον",
    "Cyrillic": "Рыцарь ищет чашу",
    "Arabic": "الفارس يبحث عن الكأس.",
    "Hebrew": "האביר מחפש את הגביע.",
    "Japanese": "騎士は聖杯を探す。",
    "Korean": "기사는 성배를 찾는다",
    "Emoji": "🐉 ⚔️ 👩‍👩‍👧 🇬🇧",
}


def book_of(*blocks):
    return Book(id="1", title="A book", chapters=[Chapter("One", blocks)])


def everywhere(words):
    """A book with these words in each place that takes any."""
    blocks = [
        Heading(words),
        Prose(words, words),
        Note(words),
        Epigraph(words),
        Spread([Card.FOOL, Card.CUPS_1]),
        Reading(Card.TOWER, words, words, words, [words], struck=True, reversed=True),
        Items([Item(words, words), Item(words, struck=True)]),
        Table([words], [[words]]),
    ]
    return Book(
        id=words,
        title=words,
        subtitle=words,
        author=words,
        colophon=words,
        cover=[Card.STAR, Card.CUPS_1, Card.COINS_KING],
        chapters=[Chapter(words, blocks, words)],
    )
