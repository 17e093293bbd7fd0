"""An operation is declared once, as a typed function. REST, OpenAPI and GraphQL are derived from it.

    @operation("PUT", "/campaigns/{campaign}/seat", scope="play")
    def take_seat(user: User, campaign: Id, body: SeatChoice) -> TableView: ...

Its parameters are told apart by name. `user` is the caller, and an operation without one is public.
`call` is the `Call`. `body` is the JSON body, or GraphQL's `input`. Those in the path come from the path,
and the rest from the query string. In GraphQL, the function's name is the field's.
"""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, TypeVar, get_origin, get_type_hints

from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpResponseBase
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, create_model

from doors import imports
from doors.bodies import check_values, is_import
from doors.problems import Malformed
from doors.streams import Stream

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
Scope = Literal["read", "play", "manage", "account"]
"""Only a device that signed in with the password has `account`. No application can ask for it."""
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Credential:
    """What a caller signed in with. `key` names it, so that a stream can ask later if it still stands."""

    user: AbstractBaseUser
    key: str
    scopes: frozenset[Scope] = frozenset(("read", "play", "manage", "account"))
    expires: datetime | None = None


@dataclass(slots=True)
class Call:
    """What comes with a call besides its arguments."""

    credential: Credential | None
    address: str
    idempotency_key: str | None = None
    expected_version: int | None = None
    last_event_id: str | None = None
    reply_headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Operation:
    method: Method
    path: str
    function: Callable[..., Any]
    scope: Scope
    status: int
    versioned: bool
    sealed: bool
    brief: bool

    def __post_init__(self) -> None:
        hints = get_type_hints(self.function, include_extras=True)
        self.name = self.function.__name__
        self.description = inspect.getdoc(self.function) or ""
        self.result: Any = hints.pop("return")
        self.body: Any = hints.pop("body", None)
        self.is_public = hints.pop("user", None) is None
        self.takes_call = hints.pop("call", None) is not None
        self.path_parameters: list[str] = re.findall(r"{(\w+)}", self.path)
        self._parameter_types = hints
        self._is_import = is_import(self.path)
        self.is_stream = get_origin(self.result) is Stream
        self.is_download = inspect.isclass(self.result) and issubclass(self.result, HttpResponseBase)

    @cached_property
    def parameters(self) -> type[BaseModel]:
        declared = inspect.signature(self.function).parameters
        fields: dict[str, Any] = {
            name: (hint, ... if declared[name].default is inspect.Parameter.empty else declared[name].default)
            for name, hint in self._parameter_types.items()
        }
        return create_model(f"{self.name}_parameters", __config__=ConfigDict(extra="forbid"), **fields)

    @cached_property
    def _body(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.body)

    def arguments(self, parameters: Mapping[str, object], body: bytes) -> dict[str, object]:
        """A body is read strictly: otherwise `true` would pass for 1."""
        try:
            arguments = self.parameters.model_validate(parameters).__dict__
        except ValidationError as invalid:
            raise Malformed.of(invalid) from None
        if self._is_import:
            arguments["body"] = imports.read(self.body, body or b"{}")
        elif self.body is not None:
            check_values(self.path, body)
            try:
                arguments["body"] = self._body.validate_json(body or b"{}", strict=True)
            except ValidationError as invalid:
                raise Malformed.of(invalid, tagged=not inspect.isclass(self.body)) from None
        return arguments


OPERATIONS: list[Operation] = []


def operation(
    method: Method,
    path: str,
    *,
    scope: Scope | None = None,
    status: int = 200,
    versioned: bool = False,
    sealed: bool = False,
    brief: bool = False,
) -> Callable[[Function], Function]:
    """`scope` is `read` for a GET and `manage` for the rest, unless given.

    A `versioned` operation honours `If-Match` (`expectedVersion` in GraphQL) through `call.expected_version`.
    A `sealed` one takes or gives a secret, so its idempotency key's receipt is encrypted.
    A `brief` one always takes little CPU and waits only for the database, so it may run in a fiber.
    One that returns None answers 204. One that returns a Django response is a download, in REST alone.
    """

    def declare(function: Function) -> Function:
        needs = scope or ("read" if method == "GET" else "manage")
        OPERATIONS.append(Operation(method, path, function, needs, status, versioned, sealed, brief))
        return function

    return declare
