from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.chronicle import index
from games.chronicle.models import Bookmark, Marker, Posting, Shelved
from games.chronicle.tasks import index_chronicles
from tarot.cards import Card
from tests.chronicle.reading import event, first, found, get, lines_of, whole_story
from tests.support.stories import append, tell


def framed(title):
    return event("scene_framed", text=f"Scene: {title}", title=title)


def take_back(group):
    append(group.id, [event("move_taken_back", channel="play", seat=None, version=group.view()["version"])])


def test_every_word_of_the_story_is_told_once_and_in_order(told):
    told.move(1, "table_talk", text="Who wants tea?")
    written = [e["words"] for e in told.events() if e["words"] and e["channel"] == "story"]
    assert len(written) > 50
    assert [line["words"] for line in whole_story(told) if line["words"]] == written
    [talk] = get(told, "talk")["results"]
    assert (talk["words"], talk["speaker"]) == ("Who wants tea?", told.players[1].username)


def test_sessions_hold_their_scenes(told):
    assert [session["number"] for session in get(told, "sessions")["results"]] == [2, 1]
    scenes = get(told, "scenes", session=1)["results"]
    assert [scene["kind"] for scene in scenes] == ["newsreel", "introductions", "scene", "scene", "scene"]
    assert scenes[2]["title"] == first(told, "scene_framed")["facts"]["title"]
    assert scenes[2]["turn"] == first(told, "turn_started")["text"]
    last = get(told, f"scenes/{scenes[-1]['id']}")
    assert (last["previous"], last["next"]["session"]) == (scenes[-2], 2)


def test_a_scene_groups_its_headlines_and_resolutions(told):
    newsreel = get(told, f"scenes/{first(told, 'card_played')['id']}")
    assert [(each["kind"], len(each["lines"])) for each in newsreel["passages"]] == [("headline", 3)] * 3
    setting, action = get(told, f"scenes/{first(told, 'narrated')['id']}")["passages"]
    assert (setting["kind"], action["kind"]) == ("roleplay", "resolution")
    assert (action["lines"][0]["type"], action["lines"][-1]["type"]) == ("action_declared", "narrated")


def test_a_long_scene_comes_in_pages_and_a_link_finds_its_line(group, browse):
    append(group.id, [framed("The siege"), *(event(words=f"Day {n}") for n in range(120))])
    assert [line["words"] for line in whole_story(group)][-120:] == [f"Day {n}" for n in range(120)]
    last = group.events()[-1]["id"]
    page = browse(group.host).get(f"/console{group.path}/chronicle/events/{last}/", follow=True)
    assert f'id="event-{last}"' in page.text


def test_previously_sums_up_the_last_session(told):
    recap = get(told, "previously")
    events = told.events()
    second = events[events.index(first(told, "session_started", facts={"session": 2})) :]
    words = [line["words"] for scene in recap["scenes"] for line in scene["lines"]]
    assert (recap["session"], recap["is_whole"]) == (2, True)
    assert {e["words"] for e in second if e["type"] == "narrated" or e["facts"].get("place") == 0} <= set(
        words
    )
    assert not {e["words"] for e in second if e["facts"].get("to") == "trick"} & set(words)
    assert {scene["heading"]["session"] for scene in get(told, "previously", session=1)["scenes"]} == {1}


def test_during_a_session_previously_tells_of_the_one_before(group):
    assert get(group, "previously") == {"session": 0, "scenes": [], "is_whole": True}
    tell(group).move(0, "start_session")
    assert get(group, "previously")["session"] == 1


def test_what_is_taken_back_leaves_the_story_whether_or_not_it_was_read(group):
    append(group.id, [framed("The bazaar")])
    for read_first in (True, False):
        append(group.id, [framed("The crypt"), event("card_played", "A ghoul", cards=[Card("moon")])])
        if read_first:
            assert found(group, "ghoul") == ["A ghoul"]
        take_back(group)
        append(group.id, [event(words="Figs!")])
        assert found(group, "ghoul") == []
        assert get(group, "scenes")["results"][-1]["title"] == "The bazaar"
        assert not any(trump["plays"] for trump in get(group, "trumps"))
    scene = get(group, f"scenes/{group.events()[-1]['id']}")
    assert [line["words"] for line in lines_of(scene)] == ["", "Figs!", "Figs!"]


def test_the_index_is_the_same_however_it_is_batched(told, monkeypatch):
    def built():
        for model in (Bookmark, Shelved, Posting, Marker):
            model.objects.all().delete()
        index_chronicles.run() if index.EVENTS_AT_ONCE < 100 else get(told, "sessions")
        return [
            set(model.objects.values_list()) for model in (Shelved, Posting, Marker)
        ], Bookmark.objects.values().get()

    at_once = built()
    monkeypatch.setattr(index, "EVENTS_AT_ONCE", 7)
    monkeypatch.setattr(index, "LONG_BACKLOG", 70)
    assert built() == at_once


def test_a_move_does_no_work_for_the_chronicle(told):
    get(told, "sessions")
    with CaptureQueriesContext(connection) as queries:
        told.move(0, "table_talk", text="Hello")
    assert queries
    assert not [query for query in queries if "chronicle_" in query["sql"]]


def test_bad_ids_and_cursors_are_refused(told):
    for path, status in {"scenes/x": 400, "scenes/999999": 404, "lines/1": 404, "talk?after=-1": 400}.items():
        assert told.host.refused("GET", f"{told.path}/{path}")[0] == status


def test_graphql_tells_the_same_story(told):
    narrated = first(told, "narrated")
    query = """query($c: ID!, $e: ID!) {
        campaignScene(campaign: $c, event: $e) { passages { kind lines { words isEditable } } } }"""
    passages = told.host.graphql(query, c=told.id, e=narrated["id"])["data"]["campaignScene"]["passages"]
    assert passages[-1]["lines"][-1] == {"words": narrated["words"], "isEditable": narrated["seat"] == 0}


def test_a_move_that_the_table_takes_back_leaves_the_story(group):
    while not any(move["type"] == "frame_scene" for move in group.view(group.next_move()[0])["legal_moves"]):
        group.step()
    seat = group.next_move()[0]
    group.move(seat, "frame_scene", title="The crypt")
    assert get(group, "scenes")["results"][-1]["title"] == "The crypt"
    group.move(seat, "ask_take_back")
    for other in {0, 1, 2} - {seat}:
        group.move(other, "answer_take_back", agree=True)
    assert get(group, "scenes")["results"][-1]["title"] == "Introductions"
