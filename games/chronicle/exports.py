"""Tells the export worker where a campaign's book and archive come from."""

from games.archive.writing import archive
from games.chronicle.book import book_of
from games.services.table import TABLE
from play.exports.sources import Source

Source(kind=TABLE.name, book=book_of, archive=archive)
