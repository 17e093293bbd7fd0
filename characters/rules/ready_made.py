"""Six finished characters for each game, kept as TOML beside its creation rules."""

import tomllib
from pathlib import Path

from characters.rules.sheet import Sheet


def load(path: Path) -> tuple[Sheet, ...]:
    return tuple(map(Sheet.model_validate, tomllib.loads(path.read_text(encoding="utf-8"))["character"]))


READY_MADE = {path.stem: load(path) for path in sorted(Path(__file__).with_name("rulesets").glob("*.toml"))}
