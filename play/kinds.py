"""What the write path and the streams need to know of a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import zstandard

from doors.problems import Unavailable

State = TypeVar("State")

KINDS: dict[str, "Kind[Any]"] = {}


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[State]):
    name: str
    """Also the noun in "no such campaign"."""
    format: int
    encode: Callable[[State], bytes]
    decode: Callable[[bytes], State]
    waiting_on: Callable[[State], Sequence[int]]
    prompt: Callable[[State], str]
    view: Callable[[State, int | None, int], object]
    """Takes the state, the viewer's seat and the version."""
    titles: Callable[[Sequence[str]], dict[str, str]]
    """The names of these logs, for the inbox."""
    private: Callable[[State, int], dict[str, Any]] | None = None
    """The fields in which a seat's view differs from a spectator's. With it, the rest is made only once."""
    never_changes_a_state: bool = False
    """Its rules work on a copy, so that one move's result can be the next one's start."""

    def __post_init__(self) -> None:
        KINDS[self.name] = self

    def pack(self, state: State) -> bytes:
        return zstandard.compress(self.encode(state), 1)

    def unpack(self, format: int, snapshot: bytes | memoryview) -> State:
        if format > self.format:
            raise Unavailable(
                f"A newer release saved this {self.name}. Upgrade this server.",
                code="newer_format",
                retry_after=5,
            )
        return self.decode(zstandard.decompress(snapshot))
