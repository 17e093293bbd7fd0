"""Server-Sent Events. A view authorises a stream, and the server then runs it outside Django's cycle."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import Generic, Protocol, TypeVar

from django.http import HttpResponse

from doors.watching import OPEN_STREAMS


class Identified(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=Identified, covariant=True)


class Interrupted(Exception):
    """The stream has more to give, and its client should connect again."""


class Stream(ABC, Generic[Item]):
    __slots__ = ()

    starts_after: str | None = None
    """The id of where it starts, for a client that did not say. One cut off before any item resumes there."""

    @abstractmethod
    def batches(self) -> AsyncGenerator[Sequence[Item], None]:
        """Runs on the event loop, so it must not block. An empty batch keeps the connection alive."""


class StreamResponse(HttpResponse):
    """`render` gives an item's lines but for its id; `farewell` is sent when the stream ends for good."""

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
    if stream.starts_after is not None:
        yield b"id: %b\n\n" % stream.starts_after.encode()
    batches = stream.batches()
    OPEN_STREAMS.inc()
    try:
        async for batch in batches:
            yield b"".join([b"id: %b\n%b\n\n" % (item.id.encode(), render(item)) for item in batch]) or b":\n"
    except Interrupted:
        return
    finally:
        OPEN_STREAMS.dec()
        await batches.aclose()
    yield farewell
