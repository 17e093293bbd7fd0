from random import Random
from typing import get_args

from journals.rules import engine
from journals.rules.book import book
from journals.rules.pack import Cause
from journals.rules.state import Quest
from tests.journals.quests import PACK, Knight


def wander(seed):
    """Any legal move, with any of its choices. Some players will have no King, and so meet the deck's end."""
    rng, knight = Random(seed), Knight("physical" if seed % 4 == 0 else "digital", seed)
    careful = seed % 3 == 0
    for _ in range(3_000):
        offers = engine.legal_moves(knight.quest)
        if not offers:
            return knight
        playing = [offer for offer in offers if offer.group == "play"]
        assert playing or knight.quest.safety.paused
        if careful and shuns_the_card(knight, seed):
            knight.move("play_safety_card", signal="x").move("set_card_aside")
            continue
        offer = rng.choice(playing if playing and rng.random() < 0.98 else offers)
        picks = {name: rng.choice(allowed) for name, allowed in offer.choices.items()}
        knight.move(**offer.example.model_dump(mode="json") | picks)
    raise AssertionError(f"Quest {seed} is stuck")


def shuns_the_card(knight, seed):
    quest = knight.quest
    if quest.now.deeds == len(quest.turned) or "set_card_aside" in knight.offers or quest.safety.paused:
        return False
    doomed = knight.ending in ("spent", "fourth_king") or (seed % 2 and quest.turned[-1].card == "cups-1")
    return bool(doomed) and knight.ending != "abandoned"


def test_random_quests_reach_every_ending_and_none_is_stuck():
    endings = set()
    for seed in range(40):
        knight = wander(seed)
        assert knight.view.phase == "ended"
        assert knight.view.ending.sentence.text
        assert Quest.model_validate_json(knight.quest.model_dump_json()) == knight.quest
        assert len(book(knight.quest, PACK, "someone").chapters) == len(knight.view.years) + 3
        endings.add(knight.ending)
    assert endings == set(get_args(Cause))
