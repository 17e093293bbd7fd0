"""Replies as JSON. A reply is made of dataclasses, pydantic models and plain values."""

from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from pydantic import BaseModel

Value = TypeVar("Value")


@cache
def _names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def _values(value: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in _names(value.__class__)}


class Constant:
    """Stands for a dataclass that is in many replies and never changes. It is encoded once."""

    def __init__(self, value: Any) -> None:
        self.__dict__.update(_values(value))
        self.encoded, self._repr = msgspec.Raw(encode(value)), repr(value)

    def __repr__(self) -> str:
        return self._repr


def constant(value: Value) -> Value:
    return cast(Value, Constant(value))


class Common:
    """A dataclass that goes to several readers, each with a few fields of their own."""

    def __init__(self, value: Any) -> None:
        self.value, self.values = value, _values(value)
        self.made: dict[object, Any] = {}
        """What has been made of it for one reader, and serves the others."""


class Variant:
    """Stands for the common dataclass with these fields replaced. The others are encoded once for all."""

    def __init__(self, common: Common, own: dict[str, Any]) -> None:
        self.__dict__ = common.values | own
        self.common, self.own = common, own
        self._encoded: msgspec.Raw | None = None

    @property
    def encoded(self) -> msgspec.Raw:
        if self._encoded is None:
            self._encoded = msgspec.Raw(b"%b,%b" % (self._opening(), self._ending()))
        return self._encoded

    def _opening(self) -> bytes:
        made, left_out = self.common.made, tuple(self.own)
        if left_out not in made:
            rest = self.common.values.copy()
            for name in left_out:
                del rest[name]
            made[left_out] = encode(rest).removesuffix(b"}")
        opening: bytes = made[left_out]
        return opening

    def _ending(self) -> bytes:
        own = {name: _inlined(value) if type(value) is list else value for name, value in self.own.items()}
        return encode(own).removeprefix(b"{")


def _inlined(items: list[Any]) -> list[Any]:
    """The encoder would try every other type on each constant before it asked `_embed`."""
    return [item.encoded if type(item) is Constant else item for item in items]


def _embed(model: BaseModel | Constant | Variant) -> msgspec.Raw:
    if isinstance(model, (Constant, Variant)):
        return model.encoded
    return msgspec.Raw(model.__pydantic_serializer__.to_json(model))


encode = msgspec.json.Encoder(enc_hook=_embed).encode
decode = msgspec.json.decode
