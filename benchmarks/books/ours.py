"""python -m benchmarks.books.ours FORMAT QUEST: prints the CPU seconds and peak megabytes of one export."""

import resource
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.books.theirs import own_peak
from journals.rules import pack
from journals.rules.book import book
from journals.rules.state import Quest

_BOTH = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)


def _cpu() -> float:
    return sum(used.ru_utime + used.ru_stime for used in map(resource.getrusage, _BOTH))


def main(format: str, path: str) -> None:
    prompts = pack.read(pack.OWN_PACK)
    writer = None if format == "json" else import_module(f"play.books.{format}")
    before = _cpu()
    quest = Quest.model_validate_json(Path(path).read_bytes())
    if writer:
        writer.write(book(quest, prompts, "someone"))
    else:
        quest.model_dump_json(indent=1)
    print(_cpu() - before, own_peak() + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)


if __name__ == "__main__":
    main(*sys.argv[1:])
