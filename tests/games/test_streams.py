"""Streams, from real server processes."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice

import pytest
from httpx_sse import connect_sse

from tests.support.clients import Caller
from tests.support.tables import gather


@pytest.fixture(scope="module")
def table(server):
    group = gather(lambda: Caller(server.address).sign_up())
    yield group
    for player in group.players:
        player.close()


@pytest.fixture(scope="module")
def other_node(site, server):
    node = site.serve()
    yield node
    node.terminate()


def say(table, *texts, seat=0):
    return [table.move(seat, "table_talk", text=text) for text in texts][-1]


def take(stream, count):
    return list(islice(stream, count))


def words(stream, count):
    return [event["words"] for event in islice(stream, count)]


def test_every_device_gets_its_own_seats_events(table):
    with ExitStack() as devices:
        seats = (0, 0, 0, 1)
        streams = [
            devices.enter_context(table.players[n].listen(f"{table.path}/stream?after=0")) for n in seats
        ]
        table.play_until("turn")
        for seat, stream in zip(seats, streams, strict=True):
            log = table.events(seat)
            assert take(stream, len(log)) == log
    assert table.events(0) != table.events(1)


@pytest.mark.parametrize("elsewhere", [False, True], ids=["same process", "another process"])
def test_a_stream_resumes_with_no_gap_and_no_repeat_while_moves_race(table, server, other_node, elsewhere):
    last, texts, seen = table.events()[-1]["id"], [str(number) for number in range(45)], []
    with (
        table.host.at((other_node if elsewhere else server).address) as phone,
        ThreadPoolExecutor(3) as threads,
    ):
        saying = [threads.submit(say, table, *texts[seat::3], seat=seat) for seat in range(3)]
        while len(seen) < len(texts):
            with phone.listen(f"{table.path}/stream?after=0", headers={"Last-Event-ID": last}) as stream:
                seen += take(stream, 9)
            last = seen[-1]["id"]
        assert all(said.result() for said in saying)
    assert seen == table.events()[-45:]
    assert sorted(event["words"] for event in seen) == sorted(texts)


def test_a_client_cut_off_before_any_event_knows_where_to_resume(table):
    with connect_sse(table.host, "GET", f"{table.path}/stream") as source:
        start = next(source.iter_sse()).id
    say(table, "missed")
    with table.host.listen(f"{table.path}/stream", headers={"Last-Event-ID": start}) as stream:
        assert words(stream, 1) == ["missed"]


def test_a_stream_can_start_from_a_view_and_carry_the_next(table):
    asked = {"after_version": table.view(1)["version"], "views": True}
    say(table, "after the view")
    with table.players[1].listen(f"{table.path}/stream", params=asked) as stream:
        (event,) = take(stream, 1)
        assert (event["words"], event["view"]) == ("after the view", table.view(1))
        say(table, "live")
        assert next(stream)["view"] == table.view(1)


def test_a_revoked_tokens_streams_end_on_every_process_and_other_devices_stay(table, server, other_node):
    path = f"{table.path}/stream"
    with (
        closing(Caller(server.address).sign_in(table.host.username)) as lost,
        lost.at(other_node.address) as lost_elsewhere,
        lost.listen(path) as here,
        lost_elsewhere.listen(path) as there,
        table.host.listen(path) as kept,
    ):
        say(table, "before")
        assert [words(stream, 1) for stream in (here, there, kept)] == [["before"]] * 3
        table.host.ok("DELETE", f"/tokens/{lost.token['id']}")
        say(table, "after")
        assert (list(here), list(there), words(kept, 1)) == ([], [], ["after"])


def test_a_removed_members_streams_end_on_every_process(table, other_node, new_live_caller):
    path, guest = f"{table.path}/stream", table.admit(new_live_caller(), "spectator")
    with (
        guest.at(other_node.address) as elsewhere,
        guest.listen(path) as here,
        elsewhere.listen(path) as there,
    ):
        table.host.ok("DELETE", f"{table.path}/members/{guest.id}")
        say(table, "after")
        assert "after" not in [event["words"] for stream in (here, there) for event in stream]
    assert guest.refused("GET", path) == (404, "not_found")


def test_a_subscription_resumes_and_completes_when_access_ends(table, server):
    last = table.events()[-1]["id"]
    say(table, "missed")
    query = f'subscription {{ e: campaignStream(campaign: "{table.id}", after: "{last}") {{ words }} }}'
    with (
        closing(Caller(server.address).sign_in(table.host.username)) as phone,
        connect_sse(phone, "POST", f"{phone.site}/graphql", json={"query": query}) as source,
    ):
        messages = source.iter_sse()
        say(table, "live")
        assert [(message.event, message.json()) for message in take(messages, 2)] == [
            ("next", {"data": {"e": {"words": said}}}) for said in ("missed", "live")
        ]
        phone.ok("DELETE", f"/tokens/{phone.token['id']}")
        assert [message.event for message in messages] == ["complete"]


def test_a_refused_subscription_is_told_why_in_its_own_protocol(table):
    asked = {"query": 'subscription { campaignStream(campaign: "none") { id } }'}
    with connect_sse(table.host, "POST", f"{table.host.site}/graphql", json=asked) as source:
        refusal, end = source.iter_sse()
    assert (json.loads(refusal.data)["errors"][0]["extensions"]["code"], end.event) == (
        "not_found",
        "complete",
    )


def test_a_server_that_stops_ends_its_streams_without_completing_them(table, other_node):
    asked = {"query": f'subscription {{ campaignStream(campaign: "{table.id}") {{ id }} }}'}
    with (
        table.host.at(other_node.address) as phone,
        phone.stream("POST", f"{phone.site}/graphql", json=asked) as reply,
    ):
        other_node.terminate()
        assert b"complete" not in reply.read()
