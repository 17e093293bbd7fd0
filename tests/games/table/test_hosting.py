import pytest
from django.test import Client

from accounts import services
from accounts.models import User
from characters.models import Character
from games.models import Campaign
from games.rules import snapshot
from games.services.campaigns import state
from games.services.table import draw_seating
from play.models import Job
from tests.support.jobs import run_jobs
from tests.support.tables import gather


@pytest.fixture
def playing(new_caller):
    group = gather(new_caller, 4)
    group.play_until("newsreel")
    return group


def remove(group, seat, by=0):
    group.players[by].ok("DELETE", f"{group.path}/members/{group.players[seat].id}")


def character(group, seat):
    return group.host.ok("GET", f"/characters/{group.view()['seats'][seat]['character']['id']}")


def delete_account(caller):
    services.delete_account(User.objects.get(pk=caller.id))


def test_a_seat_is_handed_to_a_spectator_with_its_hand(playing, new_caller):
    hand, own, watcher = playing.view(1)["you"]["hand"], playing.view()["you"], new_caller()
    playing.admit(watcher, "spectator")
    reply = playing.host.ok("PUT", f"{playing.path}/seats/1/holder", {"user": watcher.id})
    assert reply["you"] == own
    assert watcher.ok("GET", f"{playing.path}/table")["you"]["hand"] == hand
    assert playing.view(1)["you"] == {"seat": None, "hand": [], "just_drawn": None}
    assert character(playing, 1)["owner"] == watcher.id
    (copy,) = playing.players[1].ok("GET", "/characters")["results"]
    assert (copy["name"], copy["campaign"]) == (character(playing, 1)["name"], None)


def test_a_seat_that_was_left_goes_by_invitation_to_one_person(playing, new_caller):
    hand, newcomer = playing.view(2)["you"]["hand"], new_caller()
    remove(playing, 2, by=2)
    assert playing.players[2].refused("GET", f"{playing.path}/table") == (404, "not_found")
    assert (playing.view()["seats"][2]["vacant"], playing.view()["seats"][2]["name"]) == (True, "")
    code = playing.host.ok("POST", f"{playing.path}/invitations", {"seat": 2})["code"]
    newcomer.ok("POST", f"/invitations/{code}/accept")
    assert newcomer.ok("GET", f"{playing.path}/table")["you"]["hand"] == hand
    assert new_caller().refused("POST", f"/invitations/{code}/accept")[0] == 404
    assert not User.objects.filter(is_stand_in=True).exists()


def test_the_host_cannot_come_by_another_hand(playing):
    host, path, own = playing.host, playing.path, playing.view()["you"]
    assert host.refused("PUT", f"{path}/seats/1/holder", {"user": host.id}) == (422, "already_seated")
    assert host.refused("PUT", f"{path}/seats/0/holder", {"user": None}) == (422, "hosts_seat")
    assert host.refused("DELETE", f"{path}/members/{host.id}") == (422, "host_cannot_leave")
    code = host.ok("POST", f"{path}/invitations", {"seat": 1})["code"]
    host.ok("POST", f"/invitations/{code}/accept")
    assert playing.view()["you"] == own
    host.ok("PUT", f"{path}/host", {"user": playing.players[2].id})
    remove(playing, 0)
    assert host.refused("POST", f"/invitations/{code}/accept")[0] == 404


def test_a_stand_in_takes_over_and_plays(playing):
    seat = next(seat for seat in playing.view()["order"] if seat)
    playing.host.ok("PUT", f"{playing.path}/seats/{seat}/holder", {"user": None})
    for _ in range(5):
        run_jobs()
        playing.step()
    assert any(event["seat"] == seat and event["type"] == "card_played" for event in playing.events())


def test_play_goes_on_without_a_removed_player_who_cannot_come_back(playing):
    code = playing.host.ok("POST", f"{playing.path}/invitations", {})["code"]
    remove(playing, 3)
    assert playing.players[3].refused("POST", f"/invitations/{code}/accept")[0] == 404
    assert 3 not in playing.play_until("turn")["order"]


def test_before_the_first_session_a_leaver_takes_their_character_and_the_seat_is_used_again(
    group, new_caller
):
    own = character(group, 1)["id"]
    remove(group, 1, by=1)
    assert group.players[1].ok("GET", f"/characters/{own}")["campaign"] is None
    assert group.admit(new_caller()).ok("GET", f"{group.path}/table")["you"]["seat"] == 1


def test_a_full_table_gives_a_newcomer_a_vacant_seat_without_its_hand(new_caller):
    group = gather(new_caller, 6)
    group.play_until("introductions")
    remove(group, 4)
    group.move(0, "end_session")
    view = group.admit(new_caller()).ok("GET", f"{group.path}/table")
    assert (view["you"]["seat"], view["you"]["hand"], view["seats"][4]["character"]) == (4, [], None)


def test_a_spectator_is_removed_and_cannot_be_host(group, new_caller):
    watcher = group.admit(new_caller(), "spectator")
    assert group.host.refused("PUT", f"{group.path}/host", {"user": watcher.id}) == (422, "not_a_player")
    group.host.ok("DELETE", f"{group.path}/members/{watcher.id}")
    assert watcher.refused("GET", group.path)[0] == 404


def test_a_correction_says_what_changed_and_a_stale_one_is_refused(playing):
    before, path = character(playing, 1), f"{playing.path}/seats/1/sheet"
    sheet, seen = before["sheet"] | {"character_points": 7}, {"If-Match": f'"{before["version"]}"'}
    playing.host.ok("PUT", path, {"sheet": sheet, "reason": "Miscounted"}, headers=seen)
    assert character(playing, 1)["sheet"] == sheet
    told = playing.events(2)[-1]
    assert (told["text"].endswith("character points from 0 to 7."), told["words"]) == (True, "Miscounted")
    assert playing.host.refused("PUT", path, {"sheet": sheet}, headers=seen) == (412, "stale_version")
    assert playing.host.refused("PUT", path, {"sheet": sheet | {"dead": True}}) == (422, "in_session")


def test_each_power_is_written_to_the_log(group):
    host, path, start = group.host, group.path, len(group.events())
    assert host.ok("PATCH", path, {"name": "The Second Circle"})["name"] == "The Second Circle"
    host.ok("PUT", f"{path}/house-rules", {"decks": 5})
    host.ok("PUT", f"{path}/deadline", {"minutes": 2880})
    host.ok("PUT", f"{path}/host", {"user": group.players[1].id})
    assert [event["text"] for event in group.events(2)[start:-1]] == [
        "The host renames the campaign from “The Antioch Circle” to “The Second Circle”.",
        "The host changes the house rules: decks to 5.",
        "The host sets a deadline: after 2 days, the player is skipped.",
    ]
    assert (group.events(2)[-1]["type"], group.view()["host"]) == ("host_changed", 1)
    assert group.players[2].ok("GET", f"{path}/house-rules")["decks"] == 5
    assert host.refused("PATCH", path, {"name": "Mine"}) == (403, "host_only")


def test_a_deleted_campaign_leaves_the_players_their_characters_and_no_stand_in(playing):
    playing.host.ok("POST", f"{playing.path}/stand-ins")
    remove(playing, 3)
    playing.host.ok("DELETE", playing.path)
    assert playing.players[1].refused("GET", playing.path)[0] == 404
    assert list(Character.objects.values_list("log", flat=True)) == [None] * 4
    assert not User.objects.filter(is_stand_in=True).exists()


def test_a_deleted_account_leaves_the_story_whole_and_without_the_name(playing):
    gone, hero, told = playing.host, character(playing, 0), playing.events(1)
    delete_account(gone)
    playing.players[0] = playing.players[1]
    assert playing.events(1)[: len(told)] == told
    assert gone.username.encode() not in snapshot.encode(state(None, playing.id))
    assert gone.username not in str(playing.events(1))
    assert (playing.view(1)["host"], character(playing, 0)["sheet"]) == (1, hero["sheet"])
    assert 0 not in playing.play_until("turn")["order"]


def test_a_campaign_with_nobody_else_goes_with_its_hosts_account(caller):
    path = f"/campaigns/{caller.ok('POST', '/campaigns', {'name': 'Alone'})['id']}"
    caller.ok("POST", f"{path}/stand-ins")
    delete_account(caller)
    assert (Campaign.objects.count(), User.objects.count()) == (0, 0)


def test_the_jobs_of_a_deleted_campaign_end(group):
    group.host.ok("POST", f"{group.path}/stand-ins")
    group.move(0, "start_session")
    draw_seating.enqueue(campaign_id=group.id)
    group.host.ok("DELETE", group.path)
    run_jobs()
    assert set(Job.objects.values_list("kind", "status")) == {
        ("play_stand_ins", "done"),
        ("draw_seating", "done"),
    }


def test_stand_ins_do_not_play_on_for_ever_with_no_person_in_the_session(caller):
    path = f"/campaigns/{caller.ok('POST', '/campaigns', {'name': 'Alone'})['id']}"
    for _ in range(3):
        caller.ok("POST", f"{path}/stand-ins")
    caller.ok("POST", f"{path}/moves", {"type": "start_session"})
    run_jobs()
    assert caller.ok("GET", f"{path}/table")["safety"]["paused"]


def test_a_stale_correction_in_the_console_is_refused_and_keeps_what_was_typed(group):
    before, browser = character(group, 1), Client()
    browser.force_login(User.objects.get(pk=group.host.id))
    group.host.ok("PUT", f"{group.path}/seats/1/sheet", {"sheet": before["sheet"] | {"notes": "Newer"}})
    typed = {"name": "Sir Typed", "seen": before["version"]}
    reply = browser.post(f"/console{group.path}/settings/seats/1/sheet/", typed)
    assert (reply.status_code, "Sir Typed" in reply.text) == (412, True)
    assert character(group, 1)["sheet"]["notes"] == "Newer"


def test_an_open_stream_loses_the_seat_that_was_handed_over(live_group, new_live_caller):
    group, watcher = live_group, live_group.admit(new_live_caller(), "spectator")
    group.move(0, "start_session")
    with group.players[1].listen(f"{group.path}/stream?views=true") as stream:
        group.host.ok("PUT", f"{group.path}/seats/1/holder", {"user": watcher.id})
        watcher.ok("POST", f"{group.path}/moves", {"type": "draw_card"})
        drawn = next(event for event in stream if event["type"] == "card_drawn")
    assert (drawn["cards"], drawn["view"]["you"]["hand"]) == ([], [])
