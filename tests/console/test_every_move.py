"""In seeded random play, every offer's form can be filled in to give exactly the offer's example."""

from random import Random

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import RequestFactory

from games.rules import engine
from games.rules.catalogue import TableMove
from games.rules.legality import legal_moves
from play.console.controls import text_of
from play.console.moves import MoveForms
from tests.support.play import Game


def fill(control, value):
    """The fields that a browser sends once the control shows `value`."""
    name, kind = control.name, control.kind
    if kind == "hidden":
        yield name, control.value
    elif kind == "counts":
        yield f"{name}:on", ""
        yield from ((f"{name}:{option.value}", value.count(option.value)) for option in control.options)
    elif kind == "rows":
        yield f"{name}:on", ""
        for row, item in zip(control.parts, value, strict=False):
            yield f"{name}:row", row.row
            yield from fill(row, item)
    elif kind == "group" and value is not None:
        yield f"{name}:on", ""
        for part in control.parts:
            yield from fill(part, value.get(part.slot.name))
    elif control.options:
        picked = [text_of(one) for one in (value if control.several else [value])]
        assert set(picked) <= {option.value for option in control.options if not option.barred}, name
        yield from ((name, one) for one in picked)
        yield f"{name}:on", ""
    else:
        yield name, text_of(value)


def through_its_form(offer):
    [form] = MoveForms(RequestFactory().get("/"), TableMove).offered([offer])
    example, fields = offer.example.model_dump(mode="json"), {}
    for control in form.controls:
        for name, value in fill(control, example[control.name.removesuffix(":on")]):
            fields.setdefault(name, []).append(value)
    request = RequestFactory().post("/", fields)
    request.user = AnonymousUser()
    return MoveForms(request, TableMove).attempt.parse()


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_a_form_can_say_whatever_an_example_says(ruleset):
    game, rng, seen = Game(ruleset=ruleset), Random(1), set()
    for _ in range(1000):
        if engine.phase(game.table) == "seating":
            game.draw_seating()
        offers = legal_moves(game.table, game.awaited)
        for offer in offers:
            if (kind := (offer.type, *offer.choices, *offer.leave_out)) not in seen:
                seen.add(kind)
                assert through_its_form(offer) == offer.example
        moves = [offer for offer in offers if offer.group == "play"]
        going_on = [offer for offer in moves if offer.type != "end_session"] or moves
        game.apply(game.awaited, rng.choice(going_on).example)
    assert len({kind[0] for kind in seen}) > 50
