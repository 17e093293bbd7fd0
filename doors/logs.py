"""Log lines as JSON. A path may hold an invitation and an error's message a hand: neither is logged."""

import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from doors import wire

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": "A page failed" if record.name == "django.request" else record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if request := request_id.get():
            line["request"] = request
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _chain(record.exc_info[1])
        return wire.encode(line).decode()


def _chain(error: BaseException | None, most: int = 5) -> list[dict[str, object]]:
    if error is None or most == 0:
        return []
    frames = traceback.walk_tb(error.__traceback__)
    trace = [f"{frame.f_globals.get('__name__')}:{number} {frame.f_code.co_name}" for frame, number in frames]
    cause = error.__cause__ or error.__context__
    return [{"type": type(error).__qualname__, "trace": trace}, *_chain(cause, most - 1)]
