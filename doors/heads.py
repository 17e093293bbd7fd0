"""Two changes to uvicorn's fast HTTP protocol, for the heads of requests and of replies."""

from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_BYTES = 64 * 1024


class LimitedHeads(HttpToolsProtocol):
    """uvicorn's would hold a request line or a header of any size in memory."""

    _unfinished: int | None = None
    """The bytes received of a head that has not ended."""

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._unfinished is not None and not self.transport.is_closing():
            self._unfinished += len(data)
            if self._unfinished > HEAD_BYTES:
                self.send_400_response(f"The request line and headers are over {HEAD_BYTES:,} bytes.")

    def on_message_begin(self) -> None:
        self._unfinished = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._unfinished = None
        super().on_headers_complete()
        self.cycle.transport = _HeadWithBody(self.cycle)  # type: ignore[assignment]


class _HeadWithBody:
    """uvicorn sends a reply's head alone, which costs a packet, and wakes the client twice."""

    def __init__(self, cycle: Any) -> None:
        self._cycle, self._transport = cycle, cycle.transport
        self._head = b""

    def write(self, data: bytes) -> None:
        if self._head or not self._cycle.expected_content_length or self._cycle.scope["method"] == "HEAD":
            self._transport.write(self._head + data)
            self._cycle.transport = self._transport
        else:
            self._head = data

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)
