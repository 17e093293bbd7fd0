"""Reading an import. Models take tens of times the memory of their JSON, so a large one is read in pieces.

A field that is marked `InPieces` and is long stays as JSON, and gives a few models at a time. So a fault in
it is raised as it is read: read it before the import's transaction, or inside it.
"""

import codecs
import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin

import msgspec
from pydantic import BaseModel, Field, GetCoreSchemaHandler, TypeAdapter, ValidationError, create_model
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, core_schema

from doors.bodies import MIB, check_values, holds_more
from doors.problems import FieldError, Malformed, Place, TooLarge

Model = TypeVar("Model", bound=BaseModel)

PIECE_BYTES, PIECE_VALUES = 32 * MIB, 100_000
BATCH_BYTES = 100_000


@dataclass(frozen=True)
class InPieces:
    """Marks a list of shapes, or a shape that has such lists. No validator of its owner may look inside."""

    may_be_bare: bool = False
    """The file may be this list alone."""

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema: Any = handler(source)
        if get_origin(source):
            schema["serialization"] = core_schema.wrap_serializer_function_ser_schema(_serialized)
        return schema  # type: ignore[no-any-return]


def _serialized(value: object, as_usual: core_schema.SerializerFunctionWrapHandler) -> object:
    """Only an idempotency key's fingerprint is ever made of pieces."""
    return hashlib.sha256(value.json).hexdigest() if isinstance(value, Pieces) else as_usual(value)


class Pieces(Sequence[Model]):
    def __init__(self, shape: type[Model], json: msgspec.Raw, place: Place) -> None:
        self.json, self._shape, self._place = memoryview(json), shape, place
        self._items = msgspec.json.decode(json, type=list[msgspec.Raw])

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, number: Any) -> Any:
        return _read(self._shape, self._items[number], (*self._place, number % len(self)))

    def __iter__(self) -> Iterator[Model]:
        for batch in self.batches():
            yield from batch

    def batches(self) -> Iterator[list[Model]]:
        first = size = 0
        for number, item in enumerate(self._items):
            if size and size + len(item) > BATCH_BYTES:
                yield self._between(first, number)
                first, size = number, 0
            size += len(item)
        yield self._between(first, len(self))

    def _between(self, first: int, end: int) -> list[Model]:
        if end - first == 1:
            return [self[first]]
        try:
            return _list_of(self._shape).validate_json(
                msgspec.json.encode(self._items[first:end]), strict=True
            )
        except ValidationError:
            return [self[number] for number in range(first, end)]  # Alone, the faulty one names its place.


def batches(items: Sequence[Model]) -> Iterator[Sequence[Model]]:
    """As many at a time as are fit to hold in memory."""
    if isinstance(items, Pieces):
        yield from items.batches()
    else:
        yield items


def read(shape: type[Model], content: bytes) -> Model:
    """The body of an import, or a file from the console."""
    check_values("/import", content)
    json = msgspec.Raw(content.removeprefix(codecs.BOM_UTF8))
    try:
        return _read(shape, json, ())
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _malformed((), f"Invalid JSON: {error}") from None


def _read(shape: type[Model], json: msgspec.Raw, place: Place) -> Model:
    if not _marked(shape) or (len(json) <= MIB and not holds_more(bytes(json), PIECE_VALUES)):
        return _whole(shape, json, place)
    fields, stray = _fields(shape, json)
    long = {name: fields.pop(name) for name in _marked(shape) if _is_long(fields.get(name))}
    if not long:
        return _whole(shape, json, place)
    rest = _whole(_without(shape, *long), msgspec.Raw(msgspec.json.encode(fields)), place)
    if stray:
        raise _malformed(place, stray)
    parts = {name: _part(shape.model_fields[name], part, (*place, name)) for name, part in long.items()}
    return shape.model_construct(**(rest.__dict__ | parts))


def _is_long(json: msgspec.Raw | None) -> bool:
    return json is not None and len(json) > BATCH_BYTES and not re.match(rb"\[\s*+]", json)


def _whole(shape: type[Model], json: msgspec.Raw, place: Place) -> Model:
    if len(json) > PIECE_BYTES or holds_more(content := bytes(json), PIECE_VALUES):
        raise TooLarge(
            f"Outside its long lists, {_dotted(place) or 'the file'} holds more than "
            f"{PIECE_VALUES:,} values or {PIECE_BYTES:,} bytes, which no export does."
        )
    try:
        return shape.model_validate_json(content, strict=True)
    except ValidationError as invalid:
        raise Malformed.of(invalid, within=place) from None


def _fields(shape: type[BaseModel], json: msgspec.Raw) -> tuple[dict[str, msgspec.Raw], str]:
    """Those that the shape has, and the complaint about any other. A newer format is named before that."""
    bare = [name for name, mark in _marked(shape).items() if mark.may_be_bare]
    if not re.match(rb"\s*+{", json):
        return dict.fromkeys(bare, msgspec.json.decode(json, type=msgspec.Raw)), ""
    try:
        found, stray = msgspec.json.decode(json, type=_outline(shape, closed=True)), ""
    except msgspec.ValidationError as invalid:
        found, stray = msgspec.json.decode(json, type=_outline(shape, closed=False)), str(invalid)[:200]
    return {name: part for name, part in msgspec.structs.asdict(found).items() if part is not None}, stray


class _Skipped(msgspec.Struct, gc=False):
    """Any object, in 16 bytes."""


def _part(field: FieldInfo, json: msgspec.Raw, place: Place) -> object:
    kind: Any = field.annotation
    if not get_origin(kind):
        return _read(kind, json, place)
    try:
        count = len(msgspec.json.decode(json, type=list[_Skipped]))
    except msgspec.ValidationError as invalid:
        raise _malformed(place, str(invalid)) from None
    for rule in field.metadata:
        if count > (most := getattr(rule, "max_length", count)):
            raise _malformed(place, f"List should have at most {most} items, not {count}")
    return Pieces(get_args(kind)[0], json, place)


def _dotted(place: Place) -> str:
    return ".".join(map(str, place))


def _malformed(place: Place, message: str) -> Malformed:
    detail = f"{_dotted(place)}: {message}" if place else message
    return Malformed(detail, errors=[FieldError(_dotted(place), message)])


@cache
def _marked(shape: type[BaseModel]) -> dict[str, InPieces]:
    fields = shape.model_fields.items()
    return {name: mark for name, field in fields for mark in field.metadata if isinstance(mark, InPieces)}


@cache
def _outline(shape: type[BaseModel], *, closed: bool) -> type[msgspec.Struct]:
    fields = [(name, msgspec.Raw, None) for name in shape.model_fields]
    return msgspec.defstruct(shape.__name__, fields, forbid_unknown_fields=closed)


@cache
def _without(shape: Any, *names: str) -> Any:
    left_out: dict[str, Any] = dict.fromkeys(names, (None, None))
    return create_model(shape.__name__, __base__=shape, **left_out)


@cache
def _list_of(shape: Any) -> TypeAdapter[list[Any]]:
    return TypeAdapter(Annotated[list[shape], Field(fail_fast=True)])
