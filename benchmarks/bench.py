"""What a part of the benchmark is given: servers, started when first used, and how long to run."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property

import psutil
import psycopg

from benchmarks import load
from benchmarks.ours import Trionfi
from benchmarks.theirs import Peer
from tests.support.throwaway import postgres


class Bench(ExitStack):
    def __init__(self, *, quick: bool, processes: int, peer_processes: int) -> None:
        super().__init__()
        self.quick, self.processes, self.peer_processes = quick, processes, peer_processes
        self.on_sqlite = False

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    @cached_property
    def database_url(self) -> str:
        url = self.enter_context(postgres())
        with psycopg.connect(url, autocommit=True) as database:
            # The peer rewrites a large JSON value at each move, and this compresses it fastest.
            database.execute("ALTER DATABASE postgres SET default_toast_compression = lz4")
        return url

    @cached_property
    def _postgres(self) -> list[psutil.Process]:
        with psycopg.connect(self.database_url) as database:
            return psutil.Process(database.info.backend_pid).parents()[:1]

    @cached_property
    def ours(self) -> Trionfi:
        if self.on_sqlite:
            return self.enter_context(Trionfi("", 1))
        return self.enter_context(Trionfi(self.database_url, self.processes))

    @cached_property
    def peer(self) -> Peer:
        return self.enter_context(Peer(self.database_url, self.ours.state_bytes(), self.peer_processes))

    async def play(
        self, server: Trionfi | Peer, tables: Sequence[load.Table], moves: int = load.YOUNG, pause: float = 0
    ) -> load.Round:
        """Plays the tables, and leaves them."""
        spenders = {"server": server.processes, "database": [] if self.on_sqlite else self._postgres}
        try:
            return await load.play(tables, moves, spenders, pause)
        finally:
            for table in tables:
                table.close()
