"""A stretch of network on loopback that can go silent: nothing passes, and neither end is told."""

import asyncio
import threading


class Link:
    """It forwards from its own `port` to another. A connection that meets the silence never carries again.

    That is worse than lost packets, since the kernel still answers each end's keepalives.
    """

    def __init__(self, onward_port):
        self._onward_port, self._is_silent, self._era, self._ends = onward_port, False, 0, set()
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def silence(self):
        self._is_silent = True
        self._era += 1

    def mend(self):
        self._is_silent = False

    def close(self):
        asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _hang_up(self):
        self._server.close()
        for end in self._ends:
            end.transport.abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _carry(self, near_reader, near):
        era = self._era
        self._ends.add(near)
        if self._is_silent:
            return
        try:
            far_reader, far = await asyncio.open_connection("127.0.0.1", self._onward_port)
        except OSError:
            near.close()
            return
        self._ends.add(far)
        await asyncio.gather(self._pass(near_reader, far, era), self._pass(far_reader, near, era))

    async def _pass(self, reader, writer, era):
        try:
            while (chunk := await reader.read(65536)) and era == self._era:
                writer.write(chunk)
                await writer.drain()
        except OSError:
            pass
        if era == self._era:
            writer.close()
