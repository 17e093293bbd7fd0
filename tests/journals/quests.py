"""A quest played against the rules alone."""

import json
from random import Random

from pydantic import TypeAdapter

from journals.rules import engine, invariants, pack
from journals.rules.moves import JournalMove
from journals.rules.play import Play
from journals.rules.state import Quest
from journals.rules.views import view
from tests.support.journals import KNIGHT, ORIGINS

PACK = pack.read(pack.OWN_PACK)
MOVE = TypeAdapter(JournalMove)


class Knight:
    def __init__(self, deck="physical", seed=0):
        self.quest = Quest(id="1", title="A quest", deck=deck)
        self.rng = Random(seed)

    @classmethod
    def made(cls, passions=3, bindings=3):
        """With so many live traits."""
        knight = cls()
        for card in ORIGINS:
            knight.draw(card)
        knight.move("create_knight", **KNIGHT)
        play = Play(knight.quest, PACK, knight.rng)
        del knight.quest.now.traits[1:]
        for kind, count in (("passion", passions), ("binding", bindings)):
            for number in range(1, count + 1):
                play.add(kind, f"{kind} {number}")
        return knight

    def move(self, type, **fields):
        move = MOVE.validate_json(json.dumps({"type": type, **fields}), strict=True)
        engine.apply(Play(self.quest, PACK, self.rng), move)
        assert not list(invariants.faults(self.quest))
        return self

    def draw(self, card):
        return self.move("draw", card=card)

    @property
    def view(self):
        return view(self.quest, PACK, 0)

    @property
    def offers(self):
        return {offer.type: offer for offer in engine.legal_moves(self.quest)}

    @property
    def next(self):
        return engine.legal_moves(self.quest)[0]

    def go_on(self):
        return self.move(**self.next.example.model_dump(mode="json"))

    def until(self, *types):
        while self.next.type not in types:
            self.go_on()
        return self

    def play(self, *cards):
        """Each in the first way offered, with its Deed, and a Chanson where one is due."""
        for card in cards:
            self.draw(card).until("draw", "toss_the_ace", "write_final_sentence")
        return self

    def live(self, kind):
        return [trait.name for trait in self.quest.traits(kind).values()]

    def trait(self, name):
        return next(trait for trait in self.view.traits if trait.name == name)

    def strike(self, name):
        return self.move("strike", target=self.trait(name).id)

    @property
    def ending(self):
        return self.quest.now.ending and self.quest.now.ending.cause
