"""Server-Sent Events. A view authorises a stream, and the server then runs it outside Django's cycle."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import Generic, Protocol, TypeVar

from django.http import HttpResponse


class Identified(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=Identified, covariant=True)


class Stream(ABC, Generic[Item]):
    __slots__ = ()

    @abstractmethod
    def batches(self) -> AsyncGenerator[Sequence[Item], None]:
        """Runs on the event loop, so it must not block. An empty batch keeps the connection alive."""


class StreamResponse(HttpResponse):
    """`render` gives an item's lines but for its id; `farewell` is sent when the stream ends."""

    def __init__(
        self, stream: Stream[Identified], render: Callable[[Identified], bytes], farewell: bytes = b""
    ) -> None:
        super().__init__(
            content_type="text/event-stream", headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        )
        self.chunks = _chunks(stream, render, farewell)


async def _chunks(
    stream: Stream[Identified], render: Callable[[Identified], bytes], farewell: bytes
) -> AsyncGenerator[bytes, None]:
    batches = stream.batches()
    try:
        async for batch in batches:
            yield b"".join([b"id: %b\n%b\n\n" % (item.id.encode(), render(item)) for item in batch]) or b":\n"
    finally:
        await batches.aclose()
    yield farewell
