"""Stand-ins pick among their legal moves, and fill the blanks with stock phrases."""

from random import Random

from games.rules import phrases
from games.rules.legality import offers, waiting_on
from games.rules.offers import BLANK, GameMove, Offer
from games.rules.resolution.record import Resolution
from games.rules.session.rounds import Round
from games.rules.state import Table
from games.rules.turns.guests import owed_by
from games.rules.turns.record import TurnRecord
from tarot.cards import Card, Suit
from tarot.meanings import meaning

_NEVER = {"end_session", "accept_death", "attempt_anyway", "rule_impossible"}
_ALTERNATIVES = {
    "call_quick_resolution": 1.0, "rule_on_action": 0.1, "pass": 0.15, "flush_kitty": 0.1, "buy_card": 0.1,
    "draw_to_suit": 0.5, "refuse_card": 1.0, "buy_trick": 0.3, "push_through": 0.5, "play_from_shoe": 0.1,
    "bring_in_character": 100.0,
}  # fmt: skip
"""How likely these are, beside the first move on offer at 1. They make no others."""


def owing(table: Table) -> list[int]:
    """The stand-ins who have a move to make."""
    awaited, turn = waiting_on(table), table.find(TurnRecord)
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat.stand_in
        and table.order
        and not table.safety.paused
        and (number in awaited or (turn is table.top and turn and owed_by(turn, number)))
    ]


def choose(table: Table, seat: int, rng: Random) -> GameMove:
    by_type = {
        name: offer
        for offer in offers(table, seat)
        if offer.move.group == "play"
        and (name := offer.move.model_fields["type"].default) not in _NEVER
        and offer.example.get("confirm_death") is not True
    }
    if seat not in waiting_on(table):
        return by_type["answer_joining"].sample()
    weights = {name: _ALTERNATIVES.get(name, 0.0) for name in by_type} | {next(iter(by_type)): 1.0}
    if "meet_challenge" in by_type and "pass" in by_type:
        weights["pass"] = 1.0  # It answers at once, and would leave a partner no challenge to meet.
    (name,) = rng.choices(list(weights), list(weights.values()))
    return _filled(table, seat, by_type[name], rng)


def _filled(table: Table, seat: int, offer: Offer, rng: Random) -> GameMove:
    fields = offer.sample().model_dump()
    if "card" in offer.choices and fields["type"] != "meet_challenge":
        fields["card"] = rng.choice(offer.choices["card"])
    if "required_suits" in fields:
        fields["required_suits"] = [rng.choice(list(Suit))]
    for challenge in fields.get("challenges", ()):
        challenge.update(suit=rng.choice(list(Suit)), rank=rng.randint(5, 11))
    for concession in fields.get("concessions", ()):
        concession["name"] = rng.choice(phrases.SETBACKS)
    prose = _prose(table, seat, fields.get("card"), rng)
    return offer.move(**fields | {key: text for key, text in prose.items() if fields.get(key) == BLANK})


def _prose(table: Table, seat: int, card: Card | None, rng: Random) -> dict[str, str]:
    action, name = table.find(Resolution), table.name(seat)
    hero, is_news = table.name(action.actor) if action else name, not action or table.find(Round)
    title, attempt, stakes = phrases.ERRANDS[(table.scenes + (table.scene is None)) % len(phrases.ERRANDS)]
    if card and card.suit:
        reading = rng.choice((phrases.NEWS if is_news else phrases.TWISTS)[card.suit]).format(name=hero)
    else:
        reading = phrases.OMEN.format(meaning=meaning(card)) if card else f"{name} trusts to luck."
    return {
        "interpretation": reading,
        "title": title,
        "action": f"{name} {attempt}.",
        "stakes": f"{stakes}.",
        "narration": phrases.ENDINGS[(action and action.outcome) or "success"].format(name=hero),
        "scene": rng.choice(phrases.ENTRANCES).format(name=name),
    }
