"""The broker of a server that has none configured. Kombu's own memory transport polls; this one waits."""

from collections.abc import Sequence

from kombu.transport import memory


class Channel(memory.Channel):
    def _get_many(self, queues: Sequence[str], timeout: float | None = None) -> None:
        (queue,) = queues
        self.connection._deliver(self._queue_for(queue).get(timeout=timeout), queue)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = None
