"""How much a request's body may hold."""

from doors.problems import TooLarge

MIB = 1024 * 1024
BODY_BYTES, BODY_VALUES = MIB, 20_000
PATTERNS_BYTES = 32 * MIB
"""Less than an archive, since every word of a Pattern is indexed as it is stored."""
IMPORT_BYTES, IMPORT_VALUES = 96 * MIB, 4_000_000

_UNCOUNTED = bytes(set(range(256)) - set(b'",[{'))
_MARKS_AT_ONCE = 64 * 1024


def is_import(path: str) -> bool:
    return path.rstrip("/").endswith("/import")


def body_limit(path: str) -> int:
    if not is_import(path):
        return BODY_BYTES
    return PATTERNS_BYTES if "/t13/" in path or "/patterns/" in path else IMPORT_BYTES


def check_values(path: str, body: bytes) -> None:
    """Two bytes make a value, and a validator takes hundreds to hold it or to report it."""
    most = IMPORT_VALUES if is_import(path) else BODY_VALUES
    if holds_more(body, most):
        raise TooLarge(f"The body holds more than {most:,} values. Send less.")


def holds_more(json: bytes, most: int) -> bool:
    """Each value follows a comma, or is the first in a list or an object. Those inside a text are none."""
    if len(json) <= most or json.count(b",") + json.count(b"[") + json.count(b"{") <= most:
        return False
    marks = json.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _UNCOUNTED)
    values = quotes = 0
    for start in range(0, len(marks), _MARKS_AT_ONCE):
        runs = marks[start : start + _MARKS_AT_ONCE].split(b'"')
        values += sum(map(len, runs[quotes % 2 :: 2]))
        quotes += len(runs) - 1
        if values > most:
            return True
    return False
