"""Names as people type them, and numbers too large for GraphQL's Int."""

import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated

from pydantic import BeforeValidator, GetCoreSchemaHandler, GetJsonSchemaHandler, WithJsonSchema
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

_LONGEST_NAME = 60
_FEW_ENOUGH_TO_LIST = 10


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


class Named:
    """Marks a string as one of some slugs. Case, accents, spaces and punctuation make no difference."""

    def __init__(self, what: str, slugs: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self.what, self.slugs = what, list(slugs)
        self._known = {_letters(name): slug for name, slug in (aliases or {}).items()}
        self._known |= {spelling: slug for slug in self.slugs for spelling in (slug, _letters(slug))}

    def read(self, name: str) -> str:
        if slug := self._known.get(name) or self._known.get(_letters(name)):
            return slug
        close = get_close_matches(_letters(name), self._known, n=6, cutoff=0)
        nearest = list(dict.fromkeys(self._known[spelling] for spelling in close))
        if len(self.slugs) <= _FEW_ENOUGH_TO_LIST:
            offer = "Nearest first, the choices are " + ", ".join(dict.fromkeys(nearest + self.slugs))
        else:
            offer = "The nearest are " + ", ".join(nearest[:3])
        raise ValueError(f"{name!r} is not {self.what}. {offer}")

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        text = core_schema.str_schema(max_length=_LONGEST_NAME)
        return core_schema.no_info_after_validator_function(self.read, text)

    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {"type": "string", "enum": self.slugs}


def title(slug: str) -> str:
    return _HYPHENATED.get(slug) or slug.replace("-", " ").title()


_HYPHENATED = {
    "yarn-teller": "Yarn-Teller",
    "super-skill": "Super-Skill",
    "super-talent": "Super-Talent",
    "super-power": "Super-Power",
    "super-annex": "Super-Annex",
    "collectors-piece": "Collector’s-Piece",
    "force-of-nature": "Force of Nature",
    "back-up": "Back-up",
}


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def _whole(number: object) -> object:
    return int(number) if isinstance(number, float) and number.is_integer() else number


Vast = Annotated[int, WithJsonSchema({"type": "number"})]
AS_WHOLE = BeforeValidator(_whole)
