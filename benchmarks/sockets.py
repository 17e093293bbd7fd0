"""The load generator's connections. They are bare, because it shares its cores with what it measures."""

import asyncio
import struct
from collections.abc import Callable
from typing import Self, cast

import httptools


class Connection(asyncio.Protocol):
    transport: asyncio.Transport

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    async def open(self, port: int) -> Self:
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        return self

    def close(self) -> None:
        self.transport.abort()


def request(method: str, path: str, headers: str, body: bytes = b"") -> bytes:
    """Each of the `headers` ends with CRLF."""
    length = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n" if body else ""
    return f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}{length}\r\n".encode() + body


class Http(Connection):
    """One request at a time, kept alive."""

    def __init__(self) -> None:
        self._parser = httptools.HttpResponseParser(self)

    def send(self, message: bytes) -> asyncio.Future[bytes]:
        self._body: list[bytes] = []
        self._reply: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self.transport.write(message)
        return self._reply

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, body: bytes) -> None:
        self._body.append(body)

    def on_message_complete(self) -> None:
        body, status = b"".join(self._body), self._parser.get_status_code()
        if status < 300:
            self._reply.set_result(body)
        else:
            self._reply.set_exception(RuntimeError(f"{status}: {body.decode()}"))


class EventStream(Http):
    """`send` resolves once the stream is open. Of the events that arrive together, `take` gets the last."""

    def __init__(self, take: Callable[[bytes], None]) -> None:
        super().__init__()
        self._take, self._unfinished = take, b""

    def on_headers_complete(self) -> None:
        if self._parser.get_status_code() == 200:
            self._reply.set_result(b"")

    def on_body(self, body: bytes) -> None:
        if not self._reply.done():
            return super().on_body(body)
        finished, _, self._unfinished = (self._unfinished + body).rpartition(b"\n\n")
        if b"\ndata: " in finished:
            self._take(finished.rpartition(b"\ndata: ")[2])
        return None


class SocketIo(Connection):
    """A Socket.IO client of one namespace, over a WebSocket. `take` gets each event as a JSON array."""

    def __init__(self, namespace: str, take: Callable[[bytes], None]) -> None:
        self._namespace, self._take = f"/{namespace},".encode(), take
        self._unfinished, self._upgraded = b"", False
        self._joined = asyncio.Event()

    async def open(self, port: int) -> Self:
        await super().open(port)
        upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        key = f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
        self.transport.write(request("GET", "/socket.io/?EIO=4&transport=websocket", upgrade + key))
        await self._joined.wait()
        return self

    def emit(self, event: bytes) -> None:
        self._write(b"42" + self._namespace + event)

    def _write(self, text: bytes) -> None:
        """A mask of zeros leaves the text as it is, and spares the server unmasking it."""
        size = bytes([0x80 | len(text)]) if len(text) < 126 else struct.pack("!BH", 0x80 | 126, len(text))
        self.transport.write(b"\x81" + size + b"\0\0\0\0" + text)

    def data_received(self, data: bytes) -> None:
        data = self._unfinished + data
        if not self._upgraded and b"\r\n\r\n" in data:
            self._upgraded, data = True, data.partition(b"\r\n\r\n")[2]
        while self._upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            self._packet(data[start:end])
            data = data[end:]
        self._unfinished = data

    def _packet(self, packet: bytes) -> None:
        if packet.startswith(b"42"):
            self._take(packet[2 + len(self._namespace) :])
        elif packet.startswith(b"40"):
            self._joined.set()
        elif packet.startswith(b"0"):
            self._write(b"40" + self._namespace)
        elif packet == b"2":  # A ping.
            self._write(b"3")
