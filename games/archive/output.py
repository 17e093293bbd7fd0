"""An archive's JSON, written an item at a time."""

from collections.abc import Iterator

from doors import wire
from play.books.room import Output


def encoded(fields: Iterator[tuple[str, object]]) -> bytes:
    """An object. Inside it, bytes are JSON already, and an iterator is a list that is read in its turn."""
    output = Output()
    _object(output, fields)
    return output.content()


def _object(output: Output, fields: Iterator[tuple[str, object]]) -> None:
    output.write(b"{")
    for number, (name, value) in enumerate(fields):
        output.write(b'%b"%b":' % (b"," if number else b"", name.encode()))
        _value(output, value)
    output.write(b"}")


def _value(output: Output, value: object) -> None:
    if isinstance(value, bytes):
        output.write(value)
    elif isinstance(value, dict):
        _object(output, iter(value.items()))
    elif isinstance(value, Iterator):
        output.write(b"[")
        for number, item in enumerate(value):
            output.write(b"," if number else b"")
            _value(output, item)
        output.write(b"]")
    else:
        output.write(wire.encode(value))
