"""A form for any `Shape`, so that the console checks input exactly as REST and GraphQL do.

    form = ShapeForm(NewCampaign, request)
    return form.submit(create) or render(request, "page.html", {"form": form}, status=form.status)

`create` takes the parsed shape and returns the address to go to (None for this page). If it raises a
`Problem`, the form keeps what was typed and shows the problem at its field. In the template:

    {% include "console/form.html" with button="Start the campaign" %}
"""

import hashlib
import json
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.http import HttpRequest, HttpResponseRedirect
from pydantic import BaseModel, ValidationError

from doors import receipts
from doors.problems import FieldError, Malformed, Problem
from doors.writing import writing
from play.console import slots
from play.console.controls import Control, Layout
from play.rules.moves import Choice
from tarot.cards import Card

Body = TypeVar("Body", bound=BaseModel)

_PLAINLY = {
    "missing": "This is needed.",
    "string_too_short": "Write something here.",
    "int_type": "Give a whole number.",
    "enum": "Choose one of these.",
}


class ShapeForm(Generic[Body]):
    """Forms that share a page differ by `name`. `only` and `without` limit the fields that are asked for.

    `choices` and `hints` are as in a legal move. `labels` renames fields, and `names` their choices.
    """

    def __init__(
        self,
        shape: type[Body],
        request: HttpRequest,
        *,
        name: str = "form",
        initial: Mapping[str, Any] | None = None,
        only: Collection[str] | None = None,
        without: Collection[str] = (),
        choices: Mapping[str, Sequence[Choice]] | None = None,
        hints: Mapping[str, Mapping[str, str]] | None = None,
        names: Mapping[str, Mapping[str, str]] | None = None,
        labels: Mapping[str, str] | None = None,
        autocomplete: Mapping[str, str] | None = None,
        meaning: Callable[[Card], str] | None = None,
    ) -> None:
        self.shape, self.request, self.name = shape, request, name
        whole = slots.slots_of(shape)
        asked = (part for part in whole.parts if part.name not in without and (not only or part.name in only))
        self._slot = replace(whole, parts=tuple(asked))
        self.is_posted = request.method == "POST" and request.POST.get(":form", "form") == name
        self.values = slots.read(self._slot, "", request.POST) if self.is_posted else dict(initial or {})
        self.problem: Problem | None = None
        self.key = secrets.token_urlsafe(16)
        self._layout = Layout(
            name,
            choices or {},
            hints or {},
            names or {},
            labels or {},
            autocomplete or {},
            meaning,
            {},
            suggested=False,
        )

    @property
    def status(self) -> int:
        return self.problem.status if self.problem else 200

    def parse(self) -> Body:
        try:
            return self.shape.model_validate_json(json.dumps(self.values), strict=True)
        except ValidationError as invalid:
            problem = Malformed.of(invalid)
            problem.errors = [
                FieldError(error.field, _PLAINLY.get(cause["type"], error.message))
                for error, cause in zip(problem.errors, invalid.errors(), strict=False)
            ]
            raise problem from None

    def submit(self, write: Callable[[Body], object], *, once: bool = True) -> HttpResponseRedirect | None:
        """With `once`, the same form sent twice with the same content writes once, as with a double tap."""
        if not self.is_posted:
            return None

        def act() -> str:
            address = write(body)
            return address if isinstance(address, str) else self.request.get_full_path()

        try:
            body = self.parse()
            key, user = self.request.POST.get(":key"), self.request.user.pk
            if not (once and key and user):
                return HttpResponseRedirect(act())
            sent = hashlib.sha256(json.dumps([key, self.request.path, self.values]).encode()).hexdigest()
            if getattr(body, "anonymous", False):  # Nothing may name its player, as a user's receipt would.
                with writing():
                    return HttpResponseRedirect(str(receipts.once_for_anyone(sent, self.name, act)))
            return HttpResponseRedirect(str(receipts.once(user, sent, self.name, act)))
        except Problem as problem:
            self.problem = problem
            return None

    @cached_property
    def controls(self) -> list[Control]:
        errors = self.problem.errors if self.problem else ()
        self._layout.errors = {error.field: error.message for error in errors}
        return self._layout.controls(self._slot, "", self.values)

    @property
    def complaint(self) -> str:
        """What to say above the fields."""
        if self.problem is None:
            return ""
        all_at_their_fields = self.controls and self.problem.errors and not self._layout.errors
        says_more = self.problem.rule and all(
            one.message != self.problem.detail for one in self.problem.errors
        )
        if all_at_their_fields and not says_more:
            return "Nothing was changed. See what is marked below."
        return self.problem.detail
