import re
from pathlib import Path
from unittest.mock import patch

import pytest

from characters.rules.ready_made import READY_MADE
from characters.rules.rulesets import CREATION_RULES
from games.rules.rulesets import RULESETS
from tests.support.play import Game, cards
from tests.support.tables import gather

DOCS = Path(__file__).parents[2] / "docs" / "rulesets.md"


@pytest.fixture(autouse=True)
def bazaar():
    with patch.dict(RULESETS), patch.dict(CREATION_RULES), patch.dict(READY_MADE):
        exec(re.search(r"```python\n(.*?)```", DOCS.read_text(), re.DOTALL)[1], {})
        yield


def test_the_variant_in_the_docs_changes_the_rules_that_it_names():
    game = Game(ruleset="bazaar").at_first_draw().rate(0, coins=-2).rig({0: ""}, kitty="King of Coins")
    assert game.do(0, "buy_card", card="King of Coins").view().seats[0].penalty_count == 0
    game.in_turn().rig({0: "2 of Cups", 1: "3 of Cups, King of Wands, Death"})
    assert game.offer(1, "mark_object")
    assert game.full().trick("2 of Cups").choices(1, "play_from_hand") == set(cards("3 of Cups"))


def test_it_plays_through_the_api(new_caller):
    assert gather(new_caller, ruleset="bazaar").play_until("full_resolution")["ruleset"] == "bazaar"
