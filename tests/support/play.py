"""A table to play at without a server, and a notation for cards: "6 of Cups, Death"."""

from random import Random

import pytest

from characters.rules.ready_made import READY_MADE
from doors.problems import Refusal
from games.rules import engine, piles, sheets
from games.rules.catalogue import MOVES
from games.rules.house_rules import HouseRules
from games.rules.invariants import broken_invariants
from games.rules.legality import legal_moves
from games.rules.views import view
from tarot.cards import Card

_BY_LABEL = {card.label: card for card in Card}

# Left to chance, these would end most of what is begun before its later moves came up.
WEIGHTS = {
    "declare_joint_action": 4,
    "end_session": 0.03,
    "end_turn": 0.3,
    "give_up": 0.1,
    "cut_short": 0.03,
    "appeal": 0.03,
    "resume": 5,
    "answer_take_back": 2,
    "end_standing_pass": 0.2,
    "cancel_resolution": 0.003,
}


def card(label):
    return _BY_LABEL[label]


def cards(labels):
    return [card(label) for label in labels.split(", ") if label]


class Game:
    """Seats play in the order of their numbers. Every move is followed by a check of the invariants."""

    def __init__(self, players=4, ruleset="star-moon-cross", seed=0, ready_made=None, **house_rules):
        self.rng = Random(seed)
        self.table = engine.new_table(ruleset, HouseRules(**house_rules))
        self.events, self.latest = [], []
        for seat in range(players):
            self._take(engine.add_seat(self.table, f"player{seat}", self.rng))
            sheet = (ready_made or READY_MADE[ruleset])[seat]
            self._take(engine.seat_character(self.table, seat, f"character{seat}", sheet, self.rng))
        self.table.next_seating = list(range(players))

    def _take(self, outcome):
        self.table, self.latest = outcome
        self.events += self.latest
        assert broken_invariants(self.table) == []
        return self

    def apply(self, seat, move):
        return self._take(engine.apply(self.table, seat, move, self.rng))

    def change(self, make, seat=0):
        return self._take(engine.change(self.table, seat, self.rng, make))

    def draw_seating(self):
        return self._take(engine.draw_seating(self.table, self.rng))

    def do(self, seat, type, /, **fields):
        """Fields that are not given come from the example, if the move is on offer, or else are prose."""
        offered = self.offer(seat, type)
        declared = MOVES[type].model_fields
        base = {name: getattr(offered.example, name) if offered else "…" for name in declared}
        needed = {name: value for name, value in base.items() if declared[name].is_required()}
        given = {name: _BY_LABEL.get(v, v) if isinstance(v, str) else v for name, v in fields.items()}
        return self.apply(seat, MOVES[type](**needed | given))

    def refusal(self, seat, type, /, **fields):
        with pytest.raises(Refusal) as refused:
            self.do(seat, type, **fields)
        return refused.value

    def offer(self, seat, type):
        return next((move for move in legal_moves(self.table, seat) if move.type == type), None)

    def choices(self, seat, type, field="card"):
        offered = self.offer(seat, type)
        return set(offered.choices.get(field, ())) if offered else set()

    def view(self, seat=None):
        return view(self.table, seat, 0)

    @property
    def awaited(self):
        return engine.waiting_on(self.table)[0]

    @property
    def text(self):
        return " ".join(event.text for event in self.latest)

    def sheet(self, seat):
        return self.table.seats[seat].sheet

    def step(self):
        if engine.phase(self.table) == "seating":
            return self.draw_seating()
        return self.apply(self.awaited, legal_moves(self.table, self.awaited)[0].example)

    def until(self, type, seat=None):
        """Makes the first move on offer until an awaited seat is offered this one."""
        for _ in range(500):
            if any(self.offer(each, type) for each in engine.waiting_on(self.table) if seat in (None, each)):
                return self
            self.step()
        raise AssertionError(f"{type} was never offered")

    def at_first_draw(self):
        """Seat 0's turn has begun, and seat 1 is Gamemaster."""
        while engine.phase(self.table) != "turn":
            self.step()
        return self

    def in_turn(self):
        return self.until("declare_action", 0)

    def _spare(self, wanted):
        """Takes a card from wherever there is one. Another replaces it in a pile that must keep its size."""
        table = self.table
        deck = table.shadow if wanted.is_shadow else table.tarot
        for pile in (deck.discards, deck.shoe):
            if wanted in pile:
                return pile.pop(pile.index(wanted))
        for pile in (*(seat.hand for seat in reversed(table.seats)), table.kitty):
            if wanted in pile and id(pile) not in self._set_up:
                pile[pile.index(wanted)] = deck.shoe.pop(0)
                return wanted
        raise AssertionError(f"every {wanted.label} is in use")

    def rig(self, hands=None, kitty=None, shoe="", **more):
        """Sets hands (by seat), the kitty's first cards, and the top of the shoe in the order drawn.

        `penalties` and `reserve` are by seat too. The rest of a set kitty is of low Swords and Wands.
        """
        table, wanted = self.table, []
        for pile, by_seat in {"hand": hands or {}, **more}.items():
            wanted += [(getattr(table.seats[seat], pile), cards(labels)) for seat, labels in by_seat.items()]
        if kitty is not None:
            filler = [card(f"{rank} of {suit}") for rank in (2, 3, 4, 5, 7) for suit in ("Swords", "Wands")]
            wanted.append((table.kitty, (cards(kitty) + filler)[:9]))
        for pile, _ in wanted:
            for old in pile:
                (table.shadow if old.is_shadow else table.tarot).discards.append(old)
            pile.clear()
        self._set_up = {id(pile) for pile, _ in wanted}
        for pile, new in wanted:
            pile += [self._spare(each) for each in new]
        for each in reversed([self._spare(each) for each in cards(shoe)]):
            (table.shadow if each.is_shadow else table.tarot).shoe.append(each)
        assert broken_invariants(table) == []
        return self

    def rewrite(self, seat, **changes):
        owner = self.table.seats[seat]
        sheets.put(owner, type(owner.sheet).model_validate(vars(owner.sheet) | changes))
        return self

    def rate(self, seat, **ratings):
        return self.rewrite(seat, attributes=vars(self.sheet(seat).attributes) | ratings)

    def hand(self, seat):
        return self.table.seats[seat].hand

    def quick(self, *challenges, stakes_type="challenge"):
        """Seat 0 faces these Challenge Cards, with no bonus."""
        self.do(0, "declare_action").do(1, "call_quick_resolution", stakes_type=stakes_type)
        self.do(0, "claim_bonuses").do(1, "accept_claim")
        return self.set_challenges(*challenges) if challenges else self

    def set_challenges(self, *labels):
        named = [{"suit": card(label).suit, "rank": card(label).rank} for label in labels]
        return self.do(self.awaited, "set_challenges", challenges=named)

    def full(self, difficulty=1, requiring=("cups",), declared=False, **call):
        """Up to the first lead, with no bonus."""
        if not declared:
            self.do(0, "declare_action")
        self.do(self.awaited, "call_full_resolution", difficulty=difficulty, required_suits=requiring, **call)
        return self.until("play_card")

    def trick(self, plays):
        """Each awaited seat in turn plays the named card, or passes."""
        for label in plays.split(", "):
            self.do(self.awaited, "pass") if label == "pass" else self.do(
                self.awaited, "play_card", card=label
            )
        return self

    def with_cast(self, *seats):
        self.do(0, "frame_scene")
        for seat in seats:
            self.do(0, "invite_to_scene", seat=seat).do(seat, "answer_joining", accept=True)
        return self


def deal_again(table, viewer, rng):
    """Shuffles together every card that the viewer cannot see, and deals them back."""
    hidden = [table.tarot.shoe, table.shadow.shoe, *(seat.penalties for seat in table.seats)]
    hidden += [seat.hand for number, seat in enumerate(table.seats) if number != viewer]
    for is_shadow in (False, True):
        places = [(pile, n) for pile in hidden for n, each in enumerate(pile) if each.is_shadow is is_shadow]
        dealt = piles.joined([[pile[n]] for pile, n in places])
        rng.shuffle(dealt)
        for (pile, n), each in zip(places, dealt, strict=True):
            pile[n] = each


def varied(move, rng):
    """Any one choice may be put in the example's place."""
    fields = move.example.model_dump()
    if move.choices:
        name = rng.choice(sorted(move.choices))
        allowed = move.choices[name]
        if not isinstance(fields[name], tuple):
            fields[name] = rng.choice(allowed)
        elif name in ("aids", "partners", "primary_suits") and not fields.get("hindrances"):
            fields[name] = rng.sample(allowed, min(len(allowed), rng.choice([1, 1, 2, 5])))
    if move.type == "claim_bonuses" and rng.random() < 0.5:
        free = [name for name in move.choices.get("hindrances", ()) if name not in fields["aids"]]
        fields["hindrances"] = free[:1]
    if move.type == "take_concessions":
        fields["concessions"][0]["term"] = rng.choice(["short", "long"])
    if move.type == "set_challenges":
        fields["challenges"] = [each | {"rank": rng.randint(1, 14)} for each in fields["challenges"]]
    return type(move.example)(**fields)
