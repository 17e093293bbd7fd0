"""A form for each legal move, with no knowledge of any game.

    moves = MoveForms(request, TableMove)        # the union of the game's moves
    if done := moves.submit(lambda move: services.make_move(request.user, game_id, move)):
        return done
    forms = moves.offered(view.legal_moves)
    return render(request, "page.html", {"moves": moves, "forms": forms}, status=moves.status)

In the template, include `console/unsent.html` once, and `console/move.html` for each `form`.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, get_args

from django.http import HttpRequest, HttpResponseRedirect

from doors.problems import Malformed
from play.console.forms import ShapeForm
from play.rules.moves import LegalMove, Move
from tarot.cards import Card

Meaning = Callable[[Card], str]


def about(move: type[Move]) -> str:
    """The first paragraph of the move's reference."""
    return (move.__doc__ or "").partition("\n\n")[0].replace("`", "")


class MoveForm(ShapeForm[Move]):
    def __init__(self, offer: LegalMove, request: HttpRequest, name: str, meaning: Meaning | None) -> None:
        super().__init__(
            type(offer.example),
            request,
            name=name,
            initial=offer.example.model_dump(mode="json"),
            without=offer.leave_out,
            choices=offer.choices,
            hints=offer.hints,
            meaning=meaning,
        )
        self.offer, self._offered = offer, repr(offer)
        self._layout.suggested = not self.is_posted

    @property
    def about(self) -> str:
        return about(self.shape)

    @property
    def asks(self) -> bool:
        """Whether there is more to it than a button."""
        return any(control.kind != "hidden" for control in self.controls)

    @cached_property
    def fingerprint(self) -> str:
        """All that a fresh form's controls are drawn from. Most offers recur, and are drawn only once.

        Controls that a page has taken in hand may hold its user's own words, so they are never shared.
        """
        if self.is_posted or "controls" in vars(self):
            return ""
        meaning, choices = self._layout.meaning, self.offer.choices.values()
        senses = meaning and [meaning(one) for some in choices for one in some if isinstance(one, Card)]
        return repr((self.name, self.shape, self._offered, senses))

    @property
    def signature(self) -> str:
        """While it stays the same, a live update leaves the form alone."""
        return hashlib.sha256(self._offered.encode()).hexdigest()[:16]


@cache
def by_type(union: Any) -> dict[str, type[Move]]:
    if isinstance(union, type) and issubclass(union, Move):
        return {union.model_fields["type"].default: union}
    union = getattr(union, "__value__", union)  # What a named alias stands for.
    members = (member for member in get_args(union) if isinstance(member, type) or get_args(member))
    return {name: move for member in members for name, move in by_type(member).items()}


class MoveForms:
    def __init__(self, request: HttpRequest, union: Any) -> None:
        self._request = request
        self.attempt: ShapeForm[Move] | None = None
        self.unsent: ShapeForm[Move] | None = None
        """A refused move that is no longer on offer, and so has no form to show its problem."""
        if request.method == "POST":
            move = by_type(union).get(request.POST.get("type", ""))
            if move is None:
                raise Malformed("That is not a move of this game. Load the page again.")
            self.attempt = ShapeForm(move, request, name=request.POST.get(":form", "form"))

    @property
    def status(self) -> int:
        return self.attempt.status if self.attempt else 200

    def submit(self, make: Callable[[Any], object]) -> HttpResponseRedirect | None:
        return self.attempt.submit(make) if self.attempt else None

    def offered(self, offers: Sequence[LegalMove], meaning: Meaning | None = None) -> list[MoveForm]:
        """`meaning` gives what to say of a card when it is picked."""
        forms, seen = [], Counter[str]()
        self.unsent = self.attempt
        for offer in offers:
            seen[offer.type] += 1
            name = f"move-{offer.type}" + (f"-{seen[offer.type]}" if seen[offer.type] > 1 else "")
            form = MoveForm(offer, self._request, name, meaning)
            if form.is_posted and self.attempt:
                form.problem, self.unsent = self.attempt.problem, None
            forms.append(form)
        return forms
