from games.services.table import TABLE
from play import storage
from play.models import Reader
from tests.chronicle.reading import get
from tests.support.play import Game
from tests.support.stories import append


def answer(group, seat, version=0, matters=(), **enjoys):
    topics = [{"topic": topic, "enjoys": each, "matters": topic in matters} for topic, each in enjoys.items()]
    return group.players[seat].ok("PUT", f"{group.path}/checklist", {"topics": topics, "version": version})


def test_it_shows_where_the_group_differs(group):
    answer(group, 0, pacing=["brisk"], conflict=["none", "social"], genre=["legend"], focus=["travel"])
    compared = answer(
        group, 2, matters=["pacing"], pacing=["slow"], conflict=["social", "violent"], genre=["legend"]
    )
    topics = {each.pop("topic")["id"]: tuple(each.values()) for each in compared["topics"]}
    assert len(topics) == 25
    assert topics["pacing"] == ("no_common_ground", [], [2])
    assert topics["conflict"] == ("differs", ["social"], [])
    assert topics["genre"] == ("agreed", ["legend"], [])
    assert topics["focus"][0] == topics["kibitzing"][0] == "open"
    assert [player["version"] for player in compared["players"]] == [1, 0, 1]


def test_script_immunity_takes_effect_at_the_table(group):
    def immune():
        return [seat.script_immunity for seat in storage.load(TABLE, group.id, None).state.seats]

    for version, (choice, expected) in enumerate([(True, True), (None, True), (False, False)]):
        body = {"script_immunity": choice, "version": version}
        players = group.players[1].ok("PUT", f"{group.path}/checklist", body)["players"]
        assert immune() == [player["script_immunity"] for player in players] == [False, expected, False]


def test_nothing_is_saved_if_the_rules_refuse_the_immunity(group):
    append(group.id, [], Game(3).in_turn().full().table)
    body = {"script_immunity": True, "likes": "Living", "version": 0}
    assert group.host.refused("PUT", f"{group.path}/checklist", body)[0] == 422
    assert get(group, "checklist")["players"][0]["version"] == 0


def test_bad_and_stale_answers_are_refused(group):
    pacing = {"topic": "pacing"}
    for topics in ([{"topic": "snacks"}], [pacing | {"enjoys": ["never"]}], [pacing, pacing]):
        assert (
            group.host.refused("PUT", f"{group.path}/checklist", {"topics": topics, "version": 0})[0] == 400
        )
    answer(group, 0, pacing=["slow"])
    assert group.host.refused("PUT", f"{group.path}/checklist", {"version": 0}) == (412, "stale_version")


def test_a_seats_new_holder_starts_afresh(group, new_caller):
    answer(group, 1, pacing=["slow"])
    group.players[1] = new_caller()
    Reader.objects.filter(log=group.id, seat=1).update(user=group.players[1].id)
    assert get(group, "checklist")["players"][1]["answers"]["topics"] == []
    assert answer(group, 1, pacing=["brisk"])["players"][1]["version"] == 1
