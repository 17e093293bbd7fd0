"""uvicorn's fast HTTP parser would hold a request line or a header of any size in memory."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_BYTES = 64 * 1024


class LimitedHeads(HttpToolsProtocol):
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
