"""What each release stored opens whole in this one, and play goes on."""

import json
from pathlib import Path

import pytest

from tests.support.clients import Caller
from tests.support.journals import Diary
from tests.support.servers import Site
from tests.support.tables import Group

RELEASES = sorted(backup.parent for backup in Path(__file__).parent.glob("*/backup.gz"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def cut_to(old, new):
    """A later release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(value, new[key]) for key, value in old.items() if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def assert_holds(new, old):
    assert cut_to(old, new) == old


def assert_the_quest_goes_on(caller, view, seen):
    assert_holds(view, seen["quest"])
    assert (
        Diary(caller, view=view).until("draw").move("draw", card="wands-3").view["card"]["card"] == "wands-3"
    )


def test_a_stored_table_quest_and_pattern_play_on(release, tmp_path):
    seen = json.loads((release / "seen.json").read_text("utf-8"))
    with Site(tmp_path, CELERY_BROKER_URL="") as site:
        site.run("restore", release / "backup.gz")
        address = site.serve().address
        group = Group(seen["campaign"], [Caller(address).sign_in(name) for name in seen["usernames"]])
        assert_holds(group.view(), seen["table"])
        assert_holds(group.events(), seen["story"])
        assert [group.view(seat)["you"]["hand"] for seat in range(3)] == seen["hands"]
        group.play_until("turn")

        assert_the_quest_goes_on(group.host, group.host.ok("GET", f"/journals/{seen['journal']}"), seen)

        pattern = f"/t13/patterns/{seen['pattern']['id']}"
        assert_holds(group.host.ok("GET", pattern), seen["pattern"])
        group.host.ok("POST", f"{pattern}/ledger", {"type": "store", "amount": 1})
        assert group.host.ok("GET", pattern)["version"] == seen["pattern"]["version"] + 1


def test_each_archive_imports_and_plays_on(release, caller, new_caller):
    seen = json.loads((release / "seen.json").read_text("utf-8"))

    def imported(route, file):
        return caller.ok("POST", f"/{route}/import", content=(release / file).read_bytes())

    campaign = imported("campaigns", "campaign.json")
    group = Group(campaign["id"], [caller, new_caller(), new_caller()])
    for player, invitation in zip(group.players[1:], campaign["invitations"], strict=True):
        player.ok("POST", f"/invitations/{invitation['code']}/accept")
    assert_holds(group.view(), {name: seen["table"][name] for name in ("phase", "kitty", "trick")})
    told = [event["words"] for event in seen["story"]]
    assert [event["words"] for event in group.events()][: len(told)] == told
    group.play_until("turn")

    assert_the_quest_goes_on(caller, imported("journals", "journal.json"), seen)

    imported("t13", "patterns.json")
    assert_holds(caller.ok("GET", "/t13/patterns")["results"], [{"pattern": seen["pattern"]["pattern"]}])
