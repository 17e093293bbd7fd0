"""The base of everything that a caller sends, and the kinds of text that it may hold."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints

LINE_LENGTH = 200
PROSE_LENGTH = 10_000


class Shape(BaseModel):
    """A body. The doors validate it strictly, from JSON, and refuse fields that it does not have."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


def storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("text cannot hold the NUL character")
    return text.replace("\r\n", "\n")


_Storable = AfterValidator(storable)

Line = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LINE_LENGTH), _Storable
]
OptionalLine = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LINE_LENGTH), _Storable]
Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=PROSE_LENGTH), _Storable
]
OptionalProse = Annotated[str, StringConstraints(strip_whitespace=True, max_length=PROSE_LENGTH), _Storable]
Id = Annotated[str, StringConstraints(min_length=1, max_length=64), _Storable]
Moment = Annotated[
    AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
"""Near the calendar's ends, a time cannot be put into UTC."""
