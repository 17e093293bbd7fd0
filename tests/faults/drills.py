"""What must hold of several nodes when all is well, and while the database or the broker is away."""

import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psycopg

from tests.faults.cluster import RATE_LIMIT_FACTOR
from tests.faults.players import Client
from tests.support.tables import gather
from tests.support.throwaway import await_recovery

_LISTENERS = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN %%'"


def the_doctor_and_the_deployment_checks_pass(cluster):
    for arguments in (["doctor"], ["check", "--deploy", "--fail-level", "WARNING"]):
        ended = subprocess.run(
            cluster.command(*arguments), env=cluster.environment("shell"), capture_output=True
        )
        assert ended.returncode == 0, (ended.stdout + ended.stderr).decode()
        assert b"warn  database" not in ended.stdout, ended.stdout.decode()


def a_rate_limit_holds_across_nodes(cluster):
    guess, limit = {"username": "nobody", "password": "a guess"}, 10 * RATE_LIMIT_FACTOR
    if (left := -time.time() % 600) < 15:
        time.sleep(left)  # The limit's window is about to end.
    with cluster.client() as http:
        replies = [http.post("/tokens", json=guess) for _ in range(limit + 2)]
    assert [reply.status_code for reply in replies] == [401] * limit + [429] * 2
    for node in cluster.nodes:
        metrics = httpx.get(
            f"http://127.0.0.1:{node.port}/metrics",
            headers={"Authorization": f"Bearer {cluster.metrics_token}"},
            trust_env=False,
        )
        assert 'route="/api/v1/tokens",status="401"' in metrics.text, "one node had none of the guesses"


def without_the_database_requests_get_503_until_it_is_back(cluster):
    client = Client(cluster).sign_up()
    cluster.postgres.stop(signal.SIGINT)
    for address in ("/me", f"{cluster.address}/readyz"):
        reply = client.http.get(address)
        assert (reply.status_code, reply.headers.get("Retry-After")) == (503, "1"), reply.text
    cluster.postgres.start().wait()
    await_recovery(cluster.database_url)
    assert client.ok("GET", "/me")["username"] == client.account["username"]


def without_the_broker_a_session_ends_and_its_seating_waits(cluster):
    group = gather(lambda: Client(cluster).sign_up())
    cluster.broker.stop()
    group.play_until("turn")
    version = group.move(0, "end_session")["version"]
    time.sleep(1)
    assert group.view()["phase"] == "seating"
    cluster.broker.start()
    _await_seating(group, version)


def while_the_database_is_silent_a_crowd_gets_503_and_then_all_mends(cluster):
    client, listeners = Client(cluster).sign_up(), set(cluster.query(_LISTENERS))
    with cluster.silent("pooler", "postgres"), ThreadPoolExecutor(60) as crowd:
        addresses = ["/me", f"{cluster.address}/readyz"] * 30
        for reply in crowd.map(lambda address: client.http.get(address, timeout=15), addresses):
            assert (reply.status_code, reply.headers.get("Retry-After")) == (503, "1"), reply.text
    cluster.await_nodes()
    assert client.ok("GET", "/me")["username"] == client.account["username"]
    _eventually(lambda: len(set(cluster.query(_LISTENERS)) - listeners) == 2, "a node does not listen again")


def while_the_broker_is_silent_a_session_ends_and_its_seating_waits(cluster):
    group = gather(lambda: Client(cluster).sign_up())
    group.play_until("turn")
    with cluster.silent("broker"):
        version = group.move(0, "end_session")["version"]
        time.sleep(1)
        assert group.view()["phase"] == "seating"
    _await_seating(group, version)


def a_lock_left_by_a_lost_node_is_freed_and_holds_up_no_other_game(cluster):
    locked, other = (gather(lambda: Client(cluster).sign_up()) for _ in range(2))
    talk = {"type": "table_talk", "text": "Is anyone there?"}
    with closing(psycopg.connect(cluster.environment("vanished")["DATABASE_URL"])) as vanished:
        vanished.execute("SELECT 1 FROM play_log WHERE id = %s FOR UPDATE", [locked.id])
        assert locked.host.http.post(f"{locked.path}/moves", json=talk, timeout=15).status_code == 503
        other.move(0, **talk)
        locked.move(0, **talk)


def _await_seating(group, version):
    _eventually(lambda: group.view()["phase"] != "seating", "the seating was not drawn")
    view = group.view()
    assert (view["phase"], view["version"]) == ("between_sessions", version + 1)


def _eventually(condition, complaint):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up, complaint
        time.sleep(0.2)


ALL = (
    the_doctor_and_the_deployment_checks_pass,
    a_rate_limit_holds_across_nodes,
    without_the_database_requests_get_503_until_it_is_back,
    without_the_broker_a_session_ends_and_its_seating_waits,
    while_the_database_is_silent_a_crowd_gets_503_and_then_all_mends,
    while_the_broker_is_silent_a_session_ends_and_its_seating_waits,
    a_lock_left_by_a_lost_node_is_freed_and_holds_up_no_other_game,
)
