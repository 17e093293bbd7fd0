"""A table as bytes. A field that is added with a default needs no new format; any other change does."""

from typing import Any, Union

from msgspec import convert, msgpack

from games.rules.catalogue import FRAMES
from games.rules.state import Table

FORMAT = 1

_stored: Any = Table
encode = msgpack.Encoder().encode
_decoder: msgpack.Decoder[Table] = msgpack.Decoder(_stored[Union[FRAMES]])  # noqa: UP007 - a tuple of types
decode = _decoder.decode


def from_plain(data: object) -> Table:
    """From data as JSON holds it."""
    table: Table = convert(data, _decoder.type, str_keys=True)
    return table


def copy(table: Table) -> Table:
    return decode(encode(table))
