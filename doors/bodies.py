"""How much a request's body may hold."""

import codecs
import re
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from doors.problems import Malformed, TooLarge

Model = TypeVar("Model", bound=BaseModel)

BODY_BYTES, BODY_VALUES = 1024 * 1024, 20_000
IMPORT_BYTES, IMPORT_VALUES = 32 * 1024 * 1024, 2_000_000

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def _is_import(path: str) -> bool:
    return path.rstrip("/").endswith("/import")


def body_limit(path: str) -> int:
    return IMPORT_BYTES if _is_import(path) else BODY_BYTES


def check_values(path: str, body: bytes) -> None:
    """Two bytes make a value, and a validator takes hundreds to hold it or to report it."""
    most = IMPORT_VALUES if _is_import(path) else BODY_VALUES
    if len(body) > most and _values(body) > most and _values(_STRING.sub(b"", body)) > most:
        raise TooLarge(f"The body holds more than {most:,} values. Send less.")


def read_upload(shape: type[Model], content: bytes) -> Model:
    """A file from the console, read as the body of an import is."""
    check_values("/import", content)
    try:
        return shape.model_validate_json(content.removeprefix(codecs.BOM_UTF8), strict=True)
    except ValidationError as invalid:
        raise Malformed.of(invalid) from None


def _values(json: bytes) -> int:
    """Each value follows a comma, or is the first in a list or an object."""
    return json.count(b",") + json.count(b"[") + json.count(b"{")
