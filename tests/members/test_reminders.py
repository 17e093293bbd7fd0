from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from members.reminders import find_players_to_remind
from play.models import Log
from tarot.cards import Card


def hours_pass(hours):
    for model, field in ((Log, "updated"), (User, "reminded")):
        for row in model.objects.exclude(**{field: None}):
            model.objects.filter(pk=row.pk).update(**{field: getattr(row, field) - timedelta(hours=hours)})


def reminders(post):
    find_players_to_remind.run()
    return post.take()


@pytest.fixture
def awaited(post, group):
    """Everyone has an address, and the table waits for one of them."""
    for number, player in enumerate(group.players):
        post.confirm(player, f"seat{number}@example.org")
    while len((view := group.view())["waiting_on"]) != 1 or view["phase"] != "turn":
        group.step()
    return view["waiting_on"][0]


def test_only_the_awaited_player_is_reminded_and_only_once(post, group, awaited):
    assert reminders(post) == []
    hours_pass(2)
    (message,) = reminders(post)
    assert message.to == [f"seat{awaited}@example.org"]
    assert f"https://play.example.org/console{group.path}/table/" in message.body
    hand = group.view(awaited)["you"]["hand"]
    assert hand
    assert not [card for card in hand if card in message.body or Card(card).label in message.body]
    hours_pass(24)
    assert reminders(post) == []
    assert group.id in [item["id"] for item in group.players[awaited].ok("GET", "/inbox")["results"]]


def test_a_new_wait_brings_a_new_reminder_but_not_within_six_hours(post, group, awaited):
    hours_pass(2)
    reminders(post)
    Log.objects.update(updated=timezone.now())
    hours_pass(2)
    assert reminders(post) == []
    hours_pass(5)
    assert len(reminders(post)) == 1


@pytest.mark.parametrize(("after_hours", "sent"), [(None, 0), (24, 0), (3, 1)])
def test_a_player_chooses_when(post, group, awaited, after_hours, sent):
    group.players[awaited].ok("PUT", "/me/reminders", {"after_hours": after_hours})
    hours_pass(4)
    assert len(reminders(post)) == sent


def test_one_click_turns_reminders_off(post, group, awaited):
    hours_pass(2)
    address = (
        reminders(post)[0]
        .extra_headers["List-Unsubscribe"]
        .strip("<>")
        .removeprefix("https://play.example.org")
    )
    mail_program = Client(enforce_csrf_checks=True)
    assert mail_program.post(f"{address}x").status_code == 400
    assert mail_program.post(address, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert group.players[awaited].ok("GET", "/me/account")["remind_after_hours"] is None


def test_a_table_of_stand_ins_reminds_nobody(post, caller):
    post.confirm(caller, "ada@example.org").ok("POST", "/sandbox", {})
    assert caller.ok("GET", "/inbox")["results"]
    hours_pass(2)
    assert reminders(post) == []
