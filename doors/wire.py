"""Replies as JSON. A reply is made of dataclasses, pydantic models and plain values."""

from dataclasses import fields
from typing import Any, TypeVar, cast

import msgspec
from pydantic import BaseModel

Value = TypeVar("Value")


class Constant:
    """Stands for a dataclass that is in many replies and never changes. It is encoded once."""

    def __init__(self, value: Any) -> None:
        self.__dict__.update((field.name, getattr(value, field.name)) for field in fields(value))
        self.encoded, self._repr = msgspec.Raw(encode(value)), repr(value)

    def __repr__(self) -> str:
        return self._repr


def constant(value: Value) -> Value:
    return cast(Value, Constant(value))


def _embed(model: BaseModel | Constant) -> msgspec.Raw:
    if isinstance(model, Constant):
        return model.encoded
    return msgspec.Raw(model.__pydantic_serializer__.to_json(model))


encode = msgspec.json.Encoder(enc_hook=_embed).encode
decode = msgspec.json.decode
