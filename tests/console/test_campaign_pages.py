import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from doors.models import Receipt
from tests.support.tables import gather

PAGES = ("table/", "table/moves/", "players/", "character/")


def queries(client, path):
    with CaptureQueriesContext(connection) as made:
        assert client.get(path).status_code == 200
    return len(made)


@pytest.mark.parametrize("page", PAGES)
def test_a_campaign_is_missing_to_a_stranger(group, caller, as_member, page):
    assert as_member(caller).get(f"/console{group.path}/{page}").status_code == 404


def test_no_page_makes_more_queries_as_there_is_more_to_show(group, new_caller, as_member):
    host = as_member(group.host)
    paths = ["/console/", "/console/campaigns/", *(f"/console{group.path}/{page}" for page in PAGES)]
    before = {path: queries(host, path) for path in paths}
    group.admit(new_caller(), "spectator")
    group.play_until("turn")
    for number in range(5):
        group.move(number % 3, "table_talk", text="Hello")
        group.host.ok("POST", "/campaigns", {"name": "Another"})
    assert {path: queries(host, path) for path in paths} == before


def test_a_spectator_sees_the_table_with_no_hand_and_no_form(group, caller, as_member):
    view = group.play_until("newsreel")
    page = as_member(group.admit(caller, "spectator")).get(f"/console{group.path}/table/").text
    assert set(re.findall(r"/cards/([\w-]+)\.svg", page)) == set(view["kitty"])
    assert "You get" not in page
    assert "data-send" not in page


def test_a_player_sees_no_hand_but_their_own(group, as_member):
    group.play_until("newsreel")
    view = group.view(1)
    page = as_member(group.players[1]).get(f"/console{group.path}/table/").text
    assert set(re.findall(r"/cards/([\w-]+)\.svg", page)) == {*view["kitty"], *view["you"]["hand"]}


def test_a_move_out_of_turn_says_why_and_keeps_its_words(group, as_member):
    view = group.play_until("newsreel")
    idle = as_member(group.players[(view["waiting_on"][0] + 1) % 3])
    move = {"type": "play_card", "card": view["kitty"][0], "interpretation": "Too soon"}
    reply = idle.post(f"/console{group.path}/table/", move)
    assert reply.status_code == 422
    assert all(
        part in reply.text for part in ("Wait for your move", "Too soon", "/rules/star-moon-cross/cards")
    )
    assert group.view()["version"] == view["version"]


@pytest.mark.parametrize("form", [{":form": "invite", "role": "player"}, {":form": "stand-in"}])
def test_only_the_host_invites_and_adds_stand_ins(group, as_member, form):
    assert as_member(group.players[1]).post(f"/console{group.path}/players/", form).status_code == 403


def test_a_member_accepts_an_invitation_by_its_link(group, caller, as_member):
    invitation = group.host.ok("POST", f"{group.path}/invitations", {"role": "spectator"})
    guest, link = as_member(caller), f"/console/invitations/{invitation['code']}/"
    assert "The Antioch Circle" in guest.get(link).text
    assert caller.refused("GET", group.path) == (404, "not_found")
    assert guest.post(link).url == f"/console{group.path}/table/"
    as_member(group.host).post(
        f"/console{group.path}/players/", {":form": "withdraw", "invitation": invitation["id"]}
    )
    assert guest.get(link).status_code == 404


def test_a_practice_table_is_ready_to_start_and_waits_on_home(caller, as_member):
    member = as_member(caller)
    assert "Try a practice table" in member.get("/console/").text
    for _ in range(2):
        table = member.post(
            "/console/campaigns/practice/", {":form": "practice", ":key": "one tap"}, follow=True
        )
    assert "Start session 1" in table.text
    assert len(caller.ok("GET", "/campaigns")["results"]) == 1
    assert "Waiting for you" in member.get("/console/").text


def test_a_character_that_is_refused_is_not_left_behind(group, as_member):
    group.play_until("newsreel")
    reply = as_member(group.host).post(f"/console{group.path}/character/", {"ready_made": "5", ":key": "k"})
    assert reply.status_code == 422
    assert len(group.host.ok("GET", "/characters")["results"]) == 1


def test_the_list_of_moves_is_the_games_own(new_caller, group, as_member):
    amber = gather(new_caller, ruleset="amber")
    assert "Walk pattern" in as_member(amber.host).get(f"/console{amber.path}/table/moves/").text
    assert "Walk pattern" not in as_member(group.host).get(f"/console{group.path}/table/moves/").text


def test_no_receipt_names_who_played_a_safety_card(group, as_member):
    move = {"type": "play_safety_card", "signal": "x", ":key": "one tap"}
    for _ in range(2):
        assert as_member(group.host).post(f"/console{group.path}/table/", move).status_code == 302
    assert [event["type"] for event in group.events(0)].count("safety_card_played") == 1
    assert not Receipt.objects.filter(user=group.host.id).exists()
