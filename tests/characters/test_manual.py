import json
import re
from pathlib import Path
from unittest.mock import patch

from accounts.models import User
from characters.rules.ready_made import READY_MADE
from characters.rules.rulesets import CREATION_RULES

MANUAL = (Path(__file__).parents[2] / "docs/characters.md").read_text()


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_example_sheet_is_finished(caller):
    assert caller.ok("POST", "/characters", json.loads(example("json")))["problems"] == []


def test_the_example_rule_set_reaches_the_builder(db, client):
    client.force_login(User.objects.create(username="anne"))
    with patch.dict(CREATION_RULES), patch.dict(READY_MADE):
        exec(example("python"), {})
        assert "Pirates" in client.get("/console/characters/new/").text
        assert "A pirate needs Water 1 or more." in client.get("/console/characters/new/pirates/").text
