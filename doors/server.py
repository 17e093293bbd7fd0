"""The ASGI app. A request goes whole to Django, in a thread or a fiber, and a stream stays on the event loop.

Django's own ASGI handler changes threads for each middleware, and gives each open stream a thread.
"""

import asyncio
import io
from collections.abc import AsyncGenerator, Awaitable, Callable, MutableMapping
from contextlib import AbstractAsyncContextManager, aclosing
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from doors.bodies import BODY_BYTES, body_limit
from doors.connections import freshen
from doors.details import problem_response
from doors.fibers import Fibers, for_brief_work
from doors.handlers import Handler, is_brief
from doors.problems import Malformed, TooLarge
from doors.streams import StreamResponse
from doors.threads import Threads
from doors.watching import watch

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

BRIEF_BYTES = 64 * 1024


class Server:
    def __init__(self, threads: int, lifespan: Callable[[], AbstractAsyncContextManager[object]]) -> None:
        self._lifespan = lifespan
        self._threads = Threads(threads, "request")
        self._importer = Threads(1, "import")  # One at a time, so that their memory does not add up.
        self._fibers = for_brief_work(threads, "brief")
        self._django = Handler()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        response = await self._respond(scope, receive)
        if response is None:
            return None
        await send(
            {"type": "http.response.start", "status": response.status_code, "headers": _headers(response)}
        )
        if scope["method"] == "HEAD" or isinstance(response, StreamingHttpResponse):
            chunks = self._file(response, skip=scope["method"] == "HEAD")
        elif isinstance(response, StreamResponse):
            chunks = response.chunks
        else:
            return await send({"type": "http.response.body", "body": cast(HttpResponse, response).content})
        del response  # An idle stream should not keep its request alive.
        return await _send_until_disconnected(chunks, receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        async with self._lifespan():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def _respond(self, scope: Message, receive: Receive) -> HttpResponseBase | None:
        limit, more = body_limit(scope["path"]), True
        if scope["method"] != "GET" and _declared_length(scope) > limit:
            return _too_large(limit)
        if limit != BODY_BYTES and not _may_import(scope):
            return await self._threads.run(self._handle, scope, io.BytesIO())  # Django refuses it unread.
        # An import waits on disk, since its sender is not yet known.
        with io.BytesIO() if limit == BODY_BYTES else SpooledTemporaryFile(BODY_BYTES) as body:
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body.write(message.get("body", b""))
                if body.tell() > limit:
                    return _too_large(limit)
                more = message.get("more_body", False)
            body.seek(0)
            workers = self._workers(scope["method"], scope["path"], body)
            return await workers.run(self._handle, scope, body)

    def _workers(self, method: str, path: str, body: IO[bytes]) -> Fibers | Threads:
        if not isinstance(body, io.BytesIO):
            return self._importer
        content = body.getvalue()
        return (
            self._fibers if len(content) <= BRIEF_BYTES and is_brief(method, path, content) else self._threads
        )

    def _handle(self, scope: Message, body: IO[bytes]) -> HttpResponseBase:
        try:
            request = ASGIRequest(scope, body)
        except (ValueError, LookupError):
            return problem_response(Malformed("The query string or the Content-Type header cannot be read."))
        freshen()
        return watch(self._django, request)

    async def _file(self, response: HttpResponseBase, *, skip: bool) -> AsyncGenerator[bytes, None]:
        parts = iter(()) if skip else iter(cast(StreamingHttpResponse, response))
        try:
            while chunk := await self._threads.run(_take, parts):
                yield chunk
        finally:
            self._threads.run(response.close)


def _declared_length(scope: Message) -> int:
    """The HTTP parser has checked that it is a number, which may start with any count of zeros."""
    for name, value in scope["headers"]:
        if name == b"content-length":
            return int(value.strip()[-20:])
    return 0


def _may_import(scope: Message) -> bool:
    credential = b"authorization" if scope["path"].startswith("/api/") else b"cookie"
    return scope["method"] == "POST" and any(name == credential and value for name, value in scope["headers"])


def _too_large(limit: int) -> HttpResponseBase:
    return problem_response(TooLarge(f"The body is over the limit of {limit:,} bytes. Send less."))


def _take(parts: Any, size: int = 256 * 1024) -> bytes:
    taken = bytearray()
    for part in parts:
        taken += part
        if len(taken) >= size:
            break
    return bytes(taken)


def _headers(response: HttpResponseBase) -> list[tuple[bytes, bytes]]:
    if isinstance(response, StreamResponse) or response.status_code in (204, 304):
        del response["Content-Length"]
    elif isinstance(response, HttpResponse):
        response["Content-Length"] = len(response.content)
    stored = cast(Any, response.headers)._store.values()  # `items` looks each one up again, in Python.
    headers = [(name.encode(), value.encode("latin-1")) for name, value in stored]
    return headers + [(b"Set-Cookie", cookie.OutputString().encode()) for cookie in response.cookies.values()]


async def _send_until_disconnected(chunks: AsyncGenerator[bytes, None], receive: Receive, send: Send) -> None:
    async def pump() -> None:
        async with aclosing(chunks):
            async for chunk in chunks:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})

    # `receive` returns when the client goes, or when the reply is complete.
    async with asyncio.TaskGroup() as tasks:
        pumping = tasks.create_task(pump())
        await receive()
        pumping.cancel()
