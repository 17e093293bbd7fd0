import json
import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from play.models import Job, Reader
from play.outbox.jobs import DELIVERIES
from play.outbox.running import run
from tests.support.jobs import run_jobs
from webhooks import discord, sending
from webhooks.models import Delivery, Webhook
from webhooks.tasks import look_for_deliveries


def deliver():
    look_for_deliveries()
    run_jobs()


def time_passes():
    Webhook.objects.update(rests_until=timezone.now())
    Delivery.objects.exclude(due=None).update(due=timezone.now())


def subscribe(caller, receiver, **settings):
    hook = caller.ok("POST", "/webhooks", {"url": receiver.url, **settings})
    return hook | {"path": f"/webhooks/{hook['id']}"}


def log_of(caller, hook):
    return caller.ok("GET", f"{hook['path']}/deliveries")["results"]


def test_a_delivery_is_signed_to_the_standard(caller, receiver):
    hook = subscribe(caller, receiver)
    ping = caller.ok("POST", f"{hook['path']}/ping")
    deliver()
    ((headers, body),) = receiver.heard
    assert headers["webhook-id"] == ping["id"]
    assert Verifier(hook["secret"]).verify(body, headers) == caller.ok(
        "GET", f"{hook['path']}/deliveries/{ping['id']}/message"
    )
    assert caller.ok("GET", hook["path"])["secret"] is None

    secret = caller.ok("POST", f"{hook['path']}/secret")["secret"]
    caller.ok("POST", f"{hook['path']}/deliveries/{ping['id']}/replay")
    deliver()
    headers, body = receiver.heard[1]
    assert (headers["webhook-id"], Verifier(secret).verify(body, headers)["type"]) == (ping["id"], "ping")
    with pytest.raises(WebhookVerificationError):
        Verifier(hook["secret"]).verify(body, headers)


def test_each_event_comes_once_and_as_its_owner_chose_to_see_it(group, new_caller, new_receiver):
    spectator = group.admit(new_caller(), "spectator")
    public, private, nosy, stranger = (new_receiver() for _ in range(4))
    earlier = len(group.events())
    subscribe(group.host, public)
    subscribe(group.host, private, my_cards=True)
    subscribe(spectator, nosy, my_cards=True)
    subscribe(new_caller(), stranger, my_cards=True)
    for _ in range(3):
        for _ in range(5):
            group.step()
        deliver()
    deliver()
    watched = spectator.ok("GET", f"{group.path}/events?limit=500")["results"][earlier:]
    assert private.events == group.events()[earlier:] != watched
    assert public.events == nosy.events == watched
    assert stranger.heard == []


def test_topics_and_a_campaign_narrow_it(group, receiver):
    other = group.host.ok("POST", "/sandbox", {})["id"]
    subscribe(group.host, receiver, topics=["talk"], campaign=group.id)
    group.host.ok("POST", f"/campaigns/{other}/moves", {"type": "table_talk", "text": "Elsewhere."})
    group.step()
    group.move(1, "table_talk", text="Here.")
    deliver()
    assert [event["words"] for event in receiver.events] == ["Here."]


def test_a_campaign_joined_later_is_followed(group, caller, receiver):
    subscribe(caller, receiver, topics=["talk"])
    group.admit(caller)
    group.move(1, "table_talk", text="Welcome.")
    deliver()
    assert [event["words"] for event in receiver.events] == ["Welcome."]


def test_a_player_is_told_each_time_the_table_comes_round_to_them(group, receiver):
    subscribe(group.players[1], receiver, topics=["your_move"])
    awaited, times = 1 in group.view()["waiting_on"], 0
    for _ in range(25):
        was, awaited = awaited, 1 in group.step()["waiting_on"]
        times += awaited and not was
        deliver()
        group.move(2, "table_talk", text="Hm.")
    assert times
    assert [message["type"] for message in receiver.messages] == ["campaign.your_move"] * times


def test_nothing_is_sent_about_a_campaign_that_the_owner_has_left(group, receiver):
    subscribe(group.players[1], receiver)
    group.step()
    look_for_deliveries()
    Reader.objects.filter(user=group.players[1].id).delete()
    run_jobs()
    assert receiver.heard == []


def test_a_failure_is_tried_again_on_schedule_and_at_last_given_up(caller, receiver):
    hook = subscribe(caller, receiver)
    receiver.replies += [(500, {})] * 9
    caller.ok("POST", f"{hook['path']}/ping")
    deliver()
    deliver()
    assert (len(receiver.heard), log_of(caller, hook)[0]["status"]) == (1, "pending")
    for _ in range(12):
        time_passes()
        deliver()
    (failed,) = log_of(caller, hook)
    assert (failed["status"], [attempt["status"] for attempt in failed["attempts"]]) == ("failed", [500] * 9)
    assert len({headers["webhook-id"] for headers, _ in receiver.heard}) == 1

    caller.ok("POST", f"{hook['path']}/deliveries/{failed['id']}/replay")
    deliver()
    assert (log_of(caller, hook)[0]["status"], caller.ok("GET", hook["path"])["failing_since"]) == (
        "delivered",
        None,
    )


def test_a_receiver_that_asks_for_a_pause_gets_it(caller, receiver):
    hook = subscribe(caller, receiver)
    receiver.replies.append((429, {"Retry-After": "120"}))
    pings = [caller.ok("POST", f"{hook['path']}/ping")["id"] for _ in range(2)]
    deliver()
    assert Webhook.objects.get().rests_until > timezone.now() + timedelta(seconds=100)
    Webhook.objects.update(rests_until=timezone.now())
    deliver()
    assert [headers["webhook-id"] for headers, _ in receiver.heard] == [pings[0], *pings]


@pytest.mark.parametrize(("status", "days", "reason"), [(410, 0, "410 Gone"), (503, 4, "3 days")])
def test_a_receiver_that_is_gone_is_turned_off(caller, receiver, status, days, reason):
    hook = subscribe(caller, receiver)
    receiver.replies.append((status, {}))
    caller.ok("POST", f"{hook['path']}/ping")
    Webhook.objects.update(failing_since=timezone.now() - timedelta(days=days))
    deliver()
    assert reason in caller.ok("GET", hook["path"])["stopped_because"]
    assert caller.refused("POST", f"{hook['path']}/ping") == (409, "webhook_is_off")
    assert caller.ok("PUT", hook["path"], {"url": receiver.url})["active"]


def test_a_redirect_is_a_failure_and_is_not_followed(caller, new_receiver):
    receiver, elsewhere = new_receiver(), new_receiver()
    receiver.replies.append((307, {"Location": elsewhere.url}))
    hook = subscribe(caller, receiver)
    caller.ok("POST", f"{hook['path']}/ping")
    deliver()
    assert (log_of(caller, hook)[0]["attempts"][0]["error"], elsewhere.heard) == ("It answered 307.", [])


@pytest.mark.parametrize("manner", ["hang", "drip"])
def test_a_receiver_that_never_finishes_is_cut_off_and_moved_to_the_slow_lane(
    caller, receiver, monkeypatch, manner
):
    monkeypatch.setattr("webhooks.transport.PATIENCE_SECONDS", 0.2)
    receiver.replies.append((manner, {}))
    hook = subscribe(caller, receiver)
    caller.ok("POST", f"{hook['path']}/ping")
    deliver()
    assert "did not answer" in log_of(caller, hook)[0]["attempts"][0]["error"]
    time_passes()
    look_for_deliveries()
    assert Job.objects.get(status="pending").kind == "send_slow_webhook"


def test_a_job_that_runs_twice_sends_once_and_a_dead_senders_work_is_taken_up(caller, receiver):
    hook = subscribe(caller, receiver)
    caller.ok("POST", f"{hook['path']}/ping")
    look_for_deliveries()
    look_for_deliveries()
    lost = Job.objects.get()
    time_passes()
    look_for_deliveries()
    run(lost.pk)
    assert receiver.heard == []
    second = Job.objects.get(status="pending")
    run_jobs()
    sending.send_webhook.run(**second.arguments)
    assert len(receiver.heard) == 1


def test_a_move_runs_the_same_queries_with_a_webhook_and_without(group, receiver):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            group.move(0, "table_talk", text="Hm.")
        return len(captured)

    without = queries()
    subscribe(group.host, receiver)
    assert queries() == without


def test_discord_gets_plain_words_within_its_limits_and_never_a_hand(group, receiver):
    private = {"url": receiver.url, "format": "discord", "my_cards": True}
    assert group.host.refused("POST", "/webhooks", private) == (400, "malformed")
    subscribe(group.host, receiver, format="discord", topics=["talk"])
    for text in ("@everyone [free](https://x.example) **now**", "🃏" * 3000, "Last."):
        group.move(1, "table_talk", text=text)
    deliver()
    first, long, last = (message["embeds"][0]["description"] for message in receiver.messages)
    assert r"> \@everyone \[free\](https://x.example) \*\*now\*\*" in first
    assert (discord.length(long) <= 4096, long[-1], last[-5:]) == (True, "…", "Last.")
    assert all(message["allowed_mentions"] == {"parse": []} for message in receiver.messages)


def test_on_a_real_server_one_users_dead_receivers_hold_up_neither_play_nor_anothers(
    live_group, new_receiver
):
    dead, live, (hog, other, _) = new_receiver(), new_receiver(), live_group.players
    dead.replies += [("hang", {})] * 50
    stuck, heeded = [subscribe(hog, dead) for _ in range(DELIVERIES.width + 1)], subscribe(other, live)
    live_group.move(0, "table_talk", text="One.")
    while len(dead.heard) < 2:
        time.sleep(0.02)
    live_group.move(0, "table_talk", text="Two.")
    while "Two." not in json.dumps(live.messages):
        time.sleep(0.02)
    assert len(dead.heard) == 2
    assert not any(delivery["attempts"] for hook in stuck for delivery in log_of(hog, hook))
    other.ok("DELETE", heeded["path"])
    for hook in stuck:
        hog.ok("DELETE", hook["path"])
