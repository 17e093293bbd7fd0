"""A pack: the words of every card, and the steps that it asks for."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from doors.problems import Malformed
from doors.shapes import Line, OptionalProse, Prose, Shape
from journals.rules.steps import PromptStep
from tarot.cards import DECK, TRUMPS, Card, Suit

FORMAT = 1
MOST_BYTES = 1024 * 1024
OWN_PACK = Path(__file__).with_name("prompts.toml")

Lasting = Literal["grail", "ward", "king"]
Cause = Literal["spent", "fourth_king", "worthy", "unworthy", "no_cards", "abandoned"]


class Prompt(Shape):
    title: Line
    text: Prose
    steps: Annotated[tuple[PromptStep, ...], Field(max_length=12)]
    lasting: Lasting | None = None
    """`grail` gathers Cups, `ward` sends the King of its suit back once, and the fourth `king` is the end."""
    ending: OptionalProse = ""

    @model_validator(mode="after")
    def _a_king_has_an_ending(self) -> Self:
        if (self.lasting == "king") != bool(self.ending):
            raise ValueError('a card has an `ending` if, and only if, it has lasting = "king"')
        return self


class OriginTable(Shape):
    title: Line
    suits: Annotated[dict[Suit, Line], Field(min_length=4)]
    ranks: Annotated[tuple[Line, ...], Field(min_length=14, max_length=14)]
    """From the Ace to the King."""


class Passage(Shape):
    title: Line
    text: Prose


class Endings(Shape):
    spent: Passage
    grail: Passage
    worthy: Passage
    unworthy: Passage
    no_cards: Passage
    abandoned: Passage


class BookWords(Shape):
    """The book's own headings and notes. A number or a name stands in for each `{}`."""

    contents: Line
    subtitle: Line
    origins: Line
    omen: Line
    prologue: Line
    year: Line
    chanson: Line
    deed: Line
    ending: Line
    sheet: Line
    names: Line
    passion: Line
    binding: Line
    passions: Line
    bindings: Line
    at_creation: Line
    chosen: Line
    made: Line
    struck: Line
    restored: Line
    shared: Line
    recalled: Line
    returned: Line


class Pack(Shape):
    format: int
    language: Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Za-z]{4})?(-[A-Z]{2})?$")]
    origins: Annotated[tuple[OriginTable, ...], Field(min_length=3, max_length=3)]
    omens: dict[Card, Line]
    prompts: dict[Card, Prompt]
    endings: Endings
    book: BookWords

    @field_validator("omens")
    @classmethod
    def _an_omen_for_each_trump(cls, omens: dict[Card, str]) -> dict[Card, str]:
        _exactly(omens, TRUMPS)
        return omens

    @field_validator("prompts")
    @classmethod
    def _a_prompt_for_each_card(cls, prompts: dict[Card, Prompt]) -> dict[Card, Prompt]:
        _exactly(prompts, DECK)
        return prompts


def _exactly(given: Iterable[Card], wanted: Iterable[Card]) -> None:
    if lacking := sorted({*wanted} - {*given}):
        raise ValueError(f"these cards are missing: {', '.join(lacking)}")
    if surplus := sorted({*given} - {*wanted}):
        raise ValueError(f"these cards do not belong: {', '.join(surplus)}")


class BadPack(Exception):
    """Its message gives the file, the place and the cause."""


def read(path: Path) -> Pack:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise BadPack(f"{path} is over the limit of {MOST_BYTES:,} bytes.")
        written = tomllib.loads(path.read_text("utf-8-sig"))
        if isinstance(format := written.get("format"), int) and format > FORMAT:
            raise BadPack(f"{path} has format {format}, and this release reads {FORMAT}. Upgrade Trionfi.")
        return Pack.model_validate(written)
    except OSError as error:
        raise BadPack(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise BadPack(f"{path} is not UTF-8, from byte {error.start}. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadPack(f"{path} is not TOML: {error}.") from None
    except RecursionError:
        raise BadPack(f"{path} nests lists or tables too deeply.") from None
    except ValidationError as invalid:
        raise BadPack(f"{path}: {Malformed.of(invalid).detail}") from None
    except ValueError:
        raise BadPack(f"{path} holds a number with too many digits.") from None
