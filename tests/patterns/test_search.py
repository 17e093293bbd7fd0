from random import Random

import pytest

from accounts.models import User
from patterns import demo, reading, search
from patterns.models import Posting
from patterns.samples import SWORD
from patterns.services import keeping
from tests.patterns.builds import body, built


def names(caller, **query):
    return [each["pattern"]["name"] for each in caller.ok("GET", "/t13/patterns", params=query)["results"]]


def test_words_and_filters(caller, new_caller):
    list(demo.furnish(User.objects.get(pk=caller.id)))
    caller.ok("POST", "/t13/import", [body(name="Épée d'Été"), body(name="妖刀村正")])
    assert names(caller, q="SWO old") == names(caller, q="bloodthirsty") == ["Old sword"]
    assert (names(caller, q="epee"), names(caller, q="村正")) == (["Épée d'Été"], ["妖刀村正"])
    assert names(caller, kind="Location") == ["Farmhouse", "Crossroads inn"]
    assert (
        names(caller, kind="location", tier="Real Estate")
        == []
        == names(caller, q="%")
        == names(new_caller())
    )
    assert names(caller, q="road", tier="seat", master="size") == ["Crossroads inn"]
    assert caller.refused("GET", "/t13/patterns", params={"after": "x"})[0] == 400
    assert caller.refused("GET", "/t13/patterns", params={"q": " ".join("abcdefghijklm")})[0] == 400


def test_the_index_follows_every_change(group):
    host, player = group.players[:2]
    path = f"/t13/patterns/{player.ok('POST', '/t13/patterns', SWORD)['id']}"
    assert names(host, campaign=group.id) == []
    player.ok("PUT", f"{path}/campaign", {"campaign": group.id})
    player.ok("PUT", path, SWORD | {"name": "Sabre"})
    player.ok("POST", f"{path}/ledger", {"type": "store", "amount": 1})
    for caller, where in ((player, {}), (host, {"campaign": group.id})):
        assert (names(caller, q="sab", tier="trophy", **where), names(caller, q="old", **where)) == (
            ["Sabre"],
            [],
        )
    player.ok("DELETE", path)
    assert not Posting.objects.exists()


def test_a_deleted_account_leaves_no_word_behind(group):
    player = group.players[1]
    made = player.ok("POST", "/t13/patterns", SWORD)
    player.ok("PUT", f"/t13/patterns/{made['id']}/campaign", {"campaign": group.id})
    User.objects.get(pk=player.id).delete()
    assert not Posting.objects.exists()


@pytest.mark.parametrize("wanted", [{}, {"q": "red"}, {"q": "red ox", "kind": "extra"}])
def test_pages_agree_with_a_scan_in_two_queries(db, monkeypatch, django_assert_num_queries, wanted):
    monkeypatch.setattr("play.bitmaps.BLOCK", 8)
    rng, user = Random(1), User.objects.create_user("referee")
    words, kinds = ["red", "ox", "tall"], ["extra", "descendant"]
    made = keeping.create(
        user, [built(name=" ".join(rng.sample(words, 2)), kind=rng.choice(kinds)) for _ in range(60)]
    )
    for stored in made[::7]:
        keeping.delete(user, stored.pk)
    expected = [
        stored.pk
        for stored in user.patterns.order_by("-place")
        if set(wanted.get("q", "").split()) <= set(stored.name.split())
        and wanted.get("kind") in (None, stored.parsed.kind)
    ]
    found, cursor = [], None
    while not found or cursor:
        with django_assert_num_queries(2):
            page = reading.find(user, None, search.Search(**wanted), cursor, 4)
        found, cursor = found + [stored.pk for stored in page.results], page.cursor
    assert found == expected
