"""Replies as JSON. A reply is made of dataclasses, pydantic models and plain values."""

import msgspec
from pydantic import BaseModel


def _embed(model: BaseModel) -> msgspec.Raw:
    return msgspec.Raw(model.__pydantic_serializer__.to_json(model))


encode = msgspec.json.Encoder(enc_hook=_embed).encode
decode = msgspec.json.decode
