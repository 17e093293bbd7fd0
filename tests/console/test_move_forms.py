"""The form builder, on moves of no game: a form is drawn, filled in as a browser would, and read back."""

from html.parser import HTMLParser
from typing import Annotated, Literal

import pytest
from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.test import RequestFactory
from pydantic import Field

from accounts.models import User
from accounts.services import issue_token
from doors.problems import FieldError, Refusal
from doors.shapes import Line, OptionalProse, Prose, Shape
from play.console.moves import MoveForms
from play.rules.moves import LegalMove, Move
from tarot.cards import Card, Suit


class Debt(Shape):
    points: Annotated[int, Field(ge=1, le=3)]
    term: Literal["short", "long"]
    name: Line


class Gift(Shape):
    kind: Literal["gift"]
    to: int


class Theft(Shape):
    kind: Literal["theft"]
    loot: Line


class Pay(Move):
    """Pay what you owe."""

    type: Literal["pay"] = "pay"
    debts: Annotated[list[Debt], Field(min_length=1, max_length=2)]
    cards: list[Card] = []
    needs: dict[Suit, int] = {}
    deed: Gift | Theft | None = None
    vow: Debt | None = None
    names: list[Line] = []
    suits: Annotated[list[Suit], Field(max_length=6)] = []
    sure: bool = True
    note: OptionalProse = ""


class Play(Move):
    type: Literal["play"] = "play"
    card: Card | None
    seat: int
    interpretation: Prose


class Die(Move):
    type: Literal["die"] = "die"
    confirm: Literal[True]


MOVES = Annotated[Pay | Play | Die, Field(discriminator="type")]
PAY = LegalMove(
    type="pay",
    group="play",
    label="Pay",
    choices={"cards": ["cups-7", "cups-7", "fool"], "debts.term": ["long"]},
    example=Pay(debts=[Debt(points=2, term="long", name="An example")], cards=[Card.FOOL]),
)
PLAY = LegalMove(
    type="play",
    group="play",
    label="Play",
    choices={"card": ["cups-7", "fool"], "seat": [1, 2]},
    hints={"card": {"cups-7": "counts 3", "sun": "not a Cup"}, "seat": {"2": "Khalid"}},
    example=Play(card=Card.FOOL, seat=2, interpretation="An example"),
)


class Browser(HTMLParser):
    """What a browser would send for a form as it stands."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.in_template, self.textarea = {}, False, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.in_template |= tag == "template"
        unchecked = given.get("type") in ("radio", "checkbox") and "checked" not in given
        if tag == "input" and not (self.in_template or unchecked):
            self.fields.setdefault(given["name"], []).append(given.get("value", ""))
        self.textarea = given["name"] if tag == "textarea" else None

    def handle_data(self, data):
        if self.textarea:
            self.fields[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.in_template &= tag != "template"
        self.textarea = None


def drawn(offer, moves=None):
    [form] = (moves or MoveForms(RequestFactory().get("/"), MOVES)).offered([offer])
    return render_to_string("console/move.html", {"form": form, "csrf_token": "x"})


def posted(fields, user=None):
    request = RequestFactory().post("/", fields)
    request.user = user or AnonymousUser()
    return MoveForms(request, MOVES)


def sent(offer, typed):
    made = []
    moves = posted(Browser(drawn(offer)).fields | typed)
    assert moves.submit(made.append), moves.attempt.problem
    return made[0]


def test_an_example_lends_its_numbers_and_choices_but_not_its_words_or_cards():
    assert "An example" not in drawn(PAY)
    assert sent(PAY, {"debts.0.name": "A limp"}) == Pay(debts=[Debt(points=2, term="long", name="A limp")])


def test_every_kind_of_field_is_read_back():
    typed = {
        "debts:row": ["0", "7"],
        "debts.0.name": "A limp",
        "debts.7:on": "",
        "debts.7.points": " 1 ",
        "debts.7.term": "short",
        "debts.7.name": "12",
        "cards": ["cups-7", "cups-7"],
        "needs.cups": "1",
        "deed:on": "Theft",
        "deed.Theft.loot": "A ring",
        "vow:on": "on",
        "vow.points": "3",
        "vow.term": "long",
        "vow.name": "Revenge",
        "names:row": ["0", "1"],
        "names.0": "",
        "names.1": "Jubala",
        "suits:cups": "2",
        "suits:wands": "1",
        "sure": "false",
        "note": "One\r\nTwo",
    }
    assert sent(PAY, typed) == Pay(
        debts=[Debt(points=2, term="long", name="A limp"), Debt(points=1, term="short", name="12")],
        cards=[Card.CUPS_7, Card.CUPS_7],
        needs={Suit.CUPS: 1},
        deed=Theft(kind="theft", loot="A ring"),
        vow=Debt(points=3, term="long", name="Revenge"),
        names=["Jubala"],
        suits=[Suit.CUPS, Suit.CUPS, Suit.WANDS],
        sure=False,
        note="One\nTwo",
    )


def test_a_card_may_be_left_out():
    assert sent(PLAY, {"interpretation": "Nothing", "card": ""}) == Play(
        card=None, seat=2, interpretation="Nothing"
    )


def test_a_confirmation_must_be_ticked():
    offer = LegalMove(type="die", group="play", label="Die", choices={}, example=Die(confirm=True))
    assert posted(Browser(drawn(offer)).fields).submit(pytest.fail) is None
    assert sent(offer, {"confirm": ["false", "true"]}) == Die(confirm=True)


def test_hints_stand_beside_cards_and_in_place_of_numbers():
    [form] = MoveForms(RequestFactory().get("/"), MOVES).offered([PLAY])
    _, card, seat, _ = form.controls
    assert [(option.label, option.hint, option.barred) for option in card.options] == [
        ("7 of Cups", "counts 3", False),
        ("The Fool", "", False),
        ("The Sun", "not a Cup", True),
        ("No card", "", False),
    ]
    assert [option.label for option in seat.options] == ["1", "Khalid"]


@pytest.mark.parametrize("points", ["9", "two", "", "1.5", "9" * 5000, "\x00"])
def test_a_mistake_is_marked_at_its_field_and_the_rest_is_kept(points):
    typed = {"debts.0.points": points, "debts.0.name": '"><b>', "note": "\n</textarea>", "cards": "cups-7"}
    moves = posted(Browser(drawn(PAY)).fields | typed)
    assert moves.submit(pytest.fail) is None
    html = drawn(PAY, moves)
    again = Browser(html).fields
    assert {name: again[name] for name in typed} == {name: [text] for name, text in typed.items()}
    assert html.count('aria-invalid="true"') == 1
    assert 'aria-describedby="move-pay-debts.0.points-notes" required aria-invalid' in html


def refuse(move):
    raise Refusal("no", "Follow suit.", rule="book/tricks", errors=[FieldError("card", "Not a Cup.")])


def test_a_refusal_names_its_rule_and_its_field():
    moves = posted(Browser(drawn(PLAY)).fields | {"interpretation": "Hark", "card": "fool"})
    moves.submit(refuse)
    html = drawn(PLAY, moves)
    assert moves.status == 422
    assert all(part in html for part in ("Follow suit.", "/rules/book/tricks", "Not a Cup.", "Hark"))


def test_the_words_of_a_move_that_is_no_longer_offered_are_given_back():
    moves = posted(Browser(drawn(PLAY)).fields | {"interpretation": "Hark", "card": "fool"})
    moves.submit(refuse)
    moves.offered([PAY])
    assert "Hark" in render_to_string("console/unsent.html", {"moves": moves})


def test_a_double_tap_makes_one_move_and_a_new_form_makes_another(db):
    user = User.objects.create_user("jane")
    first, second = (
        Browser(drawn(PLAY)).fields | {"interpretation": "Hark", "card": "fool"} for _ in range(2)
    )
    for fields, count in ((first, 1), (first, 1), (second, 2)):
        assert posted(fields, user).submit(lambda move: issue_token(user, move.interpretation))
        assert user.tokens.count() == count
