"""What a move's sender is promised, whatever the move."""

import pytest
from django.db import OperationalError

from games.services.table import draw_seating
from play.models import Job
from tests.support.jobs import run_jobs

HELLO = {"type": "table_talk", "text": "Hello."}
MOVE = """mutation($table: ID!, $body: JSON, $key: String, $version: Int) {
    makeMove(campaign: $table, body: $body, idempotencyKey: $key, expectedVersion: $version) { version }
}"""


def send(group, body=HELLO, seat=0, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return group.players[seat].post(f"{group.path}/moves", json=body, headers=named)


def test_a_repeated_key_gets_the_first_reply_and_changes_nothing(group):
    first = send(group, {"type": "start_session"}, idempotency_key="a")
    latest = group.step()["version"]
    again = send(group, {"type": "start_session"}, idempotency_key="a")
    assert (again.content, again.headers["ETag"]) == (first.content, first.headers["ETag"])
    reply = group.host.graphql(MOVE, table=group.id, body={"type": "start_session"}, key="a")
    assert reply == {"data": {"makeMove": {"version": first.json()["version"]}}}
    assert group.view()["version"] == latest


def test_a_key_belongs_to_one_user_and_one_request(group):
    start = send(group, idempotency_key="a").json()["version"]
    assert send(group, seat=1, idempotency_key="a").json()["version"] == start + 1
    assert (
        send(group, HELLO | {"text": "Other."}, idempotency_key="a").json()["code"]
        == "idempotency_key_reused"
    )
    assert send(group, {"type": "end_session"}, idempotency_key="b").status_code == 422
    assert send(group, idempotency_key="b").json()["version"] == start + 2
    assert [send(group, idempotency_key="k" * length).status_code for length in (0, 255, 256)] == [
        400,
        200,
        400,
    ]


def test_a_move_on_an_old_version_is_refused(group):
    seen = group.host.get(f"{group.path}/table").headers["ETag"]
    assert group.host.get(f"{group.path}/table", headers={"If-None-Match": seen}).status_code == 304
    assert send(group, if_match=seen, idempotency_key="a").status_code == 200
    assert send(group, if_match=seen, idempotency_key="a").status_code == 200
    assert send(group, if_match=seen).json()["code"] == "stale_version"
    reply = group.host.graphql(MOVE, table=group.id, body=HELLO, version=int(seen.strip('"')))
    assert reply["errors"][0]["extensions"]["code"] == "stale_version"
    assert send(group, if_match='"soon"').status_code == 400
    assert group.view()["version"] == int(seen.strip('"')) + 1


def test_an_illegal_move_names_a_rule_that_can_be_read(group):
    before = group.view()
    refusal = send(group, {"type": "end_session"}).json()
    in_graphql = group.host.graphql(MOVE, table=group.id, body={"type": "end_session"})["errors"][0]
    assert refusal["status"] == 422
    assert refusal.items() <= in_graphql["extensions"].items()
    assert group.host.get(f"{group.host.site}{refusal['rule']}").status_code == 200
    assert group.view() == before


def test_a_malformed_move_is_refused_and_changes_nothing(group):
    before = group.view()
    talk = b'{"type": "table_talk", "text": %b}'
    bodies = [
        *(b"", b"null", b"[]", b"{", b"\xff\xfe", b"[" * 10_000, b'{"type": "fly"}', b'{"type": ["x"]}'),
        *(
            talk % text
            for text in (b"1", b'""', b'" "', b'"\\u0000"', b'"\\ud800"', b'"a", "more": 1', b"NaN")
        ),
        talk % (b'"' + b"x" * 10_001 + b'"'),
    ]
    for body in bodies:
        assert group.host.refused("POST", f"{group.path}/moves", content=body) == (400, "malformed"), body[
            :40
        ]
    assert group.view() == before


def test_text_up_to_the_limit_is_kept_as_typed(group):
    text = "🂡" * 9_998
    body = f'\ufeff{{"type": "table_talk", "text": "a\\r\\n{text[1:]}"}}\r\n'.encode()
    group.host.ok("POST", f"{group.path}/moves", content=body)
    assert group.events()[-1]["words"] == f"a\n{text[1:]}"


@pytest.mark.parametrize("route", ["events", "stream"])
def test_a_malformed_place_in_the_log_is_refused(group, route):
    for query in (
        "after=x",
        "after=-1",
        "after=%00",
        "after=²",
        f"after={'9' * 30}",
        "limit=501",
        "a=1&" * 2000,
    ):
        assert group.host.refused("GET", f"{group.path}/{route}?{query}") == (400, "malformed"), query[:20]
    assert group.host.refused("GET", f"{group.path}/stream?after=99999") == (400, "unknown_event")
    assert group.host.refused("GET", f"/campaigns/%00/{route}") == (400, "malformed")


def test_streams_past_the_limit_are_refused_until_one_is_closed(group, client, real_rates):
    def open_stream():
        return client.get(f"/api/v1{group.path}/stream", headers=dict(group.host.headers))

    streams = [open_stream() for _ in range(41)]
    assert [stream.status_code for stream in streams] == [200] * 40 + [429]
    del streams[0].chunks
    assert open_stream().status_code == 200


def test_a_move_takes_three_statements(group, django_assert_max_num_queries):
    with django_assert_max_num_queries(4):  # The token, the table and the write, which SQLite makes in two.
        send(group)


def end_session(group):
    group.play_until("turn")
    return group.move(0, "end_session")


def test_the_seating_is_drawn_once_however_often_its_job_runs(group):
    waiting = end_session(group)
    assert waiting["phase"] == "seating"
    assert Job.objects.filter(kind="draw_seating").count() == 1
    run_jobs()
    draw_seating.run(campaign_id=group.id)
    drawn = group.view()
    assert (drawn["phase"], drawn["version"]) == ("between_sessions", waiting["version"] + 1)
    assert sorted(drawn["next_seating"]) == [0, 1, 2]
    assert [e["type"] for e in group.events() if e["version"] > waiting["version"]].count(
        "seating_drawn"
    ) == 1


def test_a_session_does_not_end_without_its_job(group, monkeypatch):
    def fail(**_):
        raise OperationalError

    monkeypatch.setattr(Job.objects, "create", fail)
    with pytest.raises(AssertionError, match="503"):
        end_session(group)
    assert group.view()["phase"] != "seating"


def test_a_real_worker_draws_the_seating(live_group):
    ended = end_session(live_group)["version"]
    with live_group.host.listen(f"{live_group.path}/stream?after_version={ended}") as stream:
        assert any(event["type"] == "seating_drawn" for event in stream)
    assert sorted(live_group.view()["next_seating"]) == [0, 1, 2]
