"""Saves games as this release stores them, in a folder named for it. Every later release must play them on.

    python -m tests.upgrades

Run it once for a release, and never change a released folder.
"""

import json
import os
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from random import Random

import django

from tests.support.servers import Site

FOLDER = Path(__file__).with_name(version("trionfi"))


def play_to_mid_trick(group, rng):
    while not ((view := group.view())["phase"] == "full_resolution" and (view["trick"] or {}).get("plays")):
        seat = view["waiting_on"][0]
        offered = [
            m for m in group.view(seat)["legal_moves"] if m["group"] == "play" and m["type"] != "end_session"
        ]
        body = rng.choice(offered)["example"]
        group.move(seat, **body)


def archive_of(caller, path):
    export = caller.ok("POST", f"{path}/exports", {"format": "json"})
    while export["status"] != "done":
        assert export["status"] != "failed", export
        time.sleep(0.1)
        export = caller.ok("GET", f"/exports/{export['id']}")
    content = caller.get(f"/exports/{export['id']}/file").content
    caller.ok("DELETE", f"/exports/{export['id']}")
    return content


def keep(reply, *names):
    return {name: reply[name] for name in names}


def save(site):
    from tests.patterns.builds import SWORD
    from tests.support.clients import Caller
    from tests.support.journals import Diary
    from tests.support.tables import gather

    address = site.serve().address
    group = gather(lambda: Caller(address).sign_up())
    play_to_mid_trick(group, Random(1))
    host = group.host
    diary = Diary(host, "physical").with_knight()
    for card in ("empress", "cups-1", "coins-1", "coins-4"):
        diary.move("draw", card=card).until("draw")
    diary.move("draw", card="swords-8")
    pattern = f"/t13/patterns/{host.ok('POST', '/t13/patterns', SWORD)['id']}"
    host.ok("POST", f"{pattern}/ledger", {"type": "store", "amount": 1})
    views = [group.view(seat) for seat in range(3)]
    seen = {
        "usernames": [player.username for player in group.players],
        "campaign": group.id,
        "table": keep(views[0], "version", "phase", "kitty", "trick", "waiting_on"),
        "hands": [view["you"]["hand"] for view in views],
        "story": [keep(event, "id", "type", "text", "words", "cards") for event in group.events()],
        "journal": diary.id,
        "quest": keep(diary.view, "title", "phase", "traits", "cards_left"),
        "pattern": keep(host.ok("GET", pattern), "id", "version", "pattern"),
    }
    FOLDER.mkdir()
    (FOLDER / "seen.json").write_text(json.dumps(seen, ensure_ascii=False) + "\n")
    (FOLDER / "campaign.json").write_bytes(archive_of(host, group.path))
    (FOLDER / "journal.json").write_bytes(archive_of(host, diary.path))
    (FOLDER / "patterns.json").write_bytes(host.get("/t13/export").content)
    site.run("backup", FOLDER / "backup.gz")


if __name__ == "__main__":
    if FOLDER.exists():
        raise SystemExit(f"{FOLDER} exists. Raise the version first, or delete it if it was never released.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as home, Site(home) as site:
        save(site)
