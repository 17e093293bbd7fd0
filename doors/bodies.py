"""How much a request's body may hold."""

import re

from doors.problems import TooLarge

BODY_BYTES, BODY_VALUES = 1024 * 1024, 20_000
IMPORT_BYTES, IMPORT_VALUES = 32 * 1024 * 1024, 2_000_000

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def _is_import(path: str) -> bool:
    return path.rstrip("/").endswith("/import")


def body_limit(path: str) -> int:
    return IMPORT_BYTES if _is_import(path) else BODY_BYTES


def check_values(path: str, body: bytes) -> None:
    """Three bytes make a value, and a wrong value takes a validator hundreds of times that to report."""
    most = IMPORT_VALUES if _is_import(path) else BODY_VALUES
    if body.count(b",") >= most and _STRING.sub(b"", body).count(b",") >= most:
        raise TooLarge(f"The body holds more than {most:,} values. Send less.")
