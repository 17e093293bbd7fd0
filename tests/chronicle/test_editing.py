from games.chronicle import editing
from tests.chronicle.reading import event, first, found, get
from tests.support.stories import append


def say(group, words):
    append(group.id, [event(words=words)])
    return f"{group.path}/lines/{group.events()[-1]['id']}"


def test_every_reader_sees_an_edit_and_the_old_words_are_kept(group):
    line = say(group, "A grey horse")
    assert found(group, "grey") == ["A grey horse"]
    group.host.ok("PUT", line, {"words": "A white horse", "revision": 0})
    group.host.ok("PUT", line, {"words": "A white mule", "revision": 1})
    *_, said, _, notice = group.events(1)
    assert (said["words"], said["facts"]["revision"]) == ("A white mule", 2)
    assert (notice["type"], notice["facts"]) == ("words_edited", {"event": said["id"], "revision": 2})
    earlier = group.players[1].ok("GET", line)["earlier"]
    assert [old["words"] for old in earlier] == ["A white horse", "A grey horse"]
    assert (found(group, "horse"), found(group, "mule")) == ([], ["A white mule"])


def test_a_stale_edit_is_refused_but_a_repeat_is_not(group):
    line = say(group, "First")
    for _ in range(2):
        assert group.host.ok("PUT", line, {"words": "Second", "revision": 0})["line"]["revision"] == 1
    assert group.host.refused("PUT", line, {"words": "Third", "revision": 0}) == (412, "stale_version")
    assert group.host.ok("GET", line)["line"]["words"] == "Second"


def test_a_seats_new_holder_cannot_edit_what_came_before(group):
    line = say(group, "Mine")
    group.move(0, "table_talk", text="Farewell")
    append(group.id, [event("seat_handed_over", channel="play")])
    assert group.host.refused("PUT", line, {"words": "Yours", "revision": 0}) == (403, "not_your_words")
    assert get(group, "talk")["results"][0]["speaker"] == "An earlier player"
    assert group.host.ok("PUT", say(group, "New"), {"words": "Newer", "revision": 0})


def test_a_scene_can_be_renamed_and_keeps_its_link(told):
    framed = first(told, "scene_framed", seat=0)
    told.host.ok(
        "PUT", f"{told.path}/lines/{framed['id']}", {"title": "The well", "words": "", "revision": 0}
    )
    assert get(told, f"scenes/{framed['id']}")["heading"]["title"] == "The well"
    assert get(told, "search", q="well")["lines"][0]["text"] == "Scene: The well"
    assert get(told, f"lines/{framed['id']}")["earlier"][0]["title"] == framed["facts"]["title"]


def test_bad_edits_are_refused(group, monkeypatch):
    line = say(group, "Words")
    for edit in ({"words": " "}, {"words": "a\x00"}, {"words": "x", "title": "y"}, {"words": "x" * 10_001}):
        assert group.host.refused("PUT", line, edit | {"revision": 0}) == (400, "malformed")
    monkeypatch.setattr(editing, "MOST_REVISIONS", 1)
    group.host.ok("PUT", line, {"words": "Once", "revision": 0})
    assert group.host.refused("PUT", line, {"words": "Twice", "revision": 1}) == (409, "limit_reached")
