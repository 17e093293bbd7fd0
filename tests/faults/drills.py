"""What must hold of several nodes when all is well, and while the database or the broker is away."""

import signal
import subprocess
import time

import httpx

from tests.faults.cluster import RATE_LIMIT_FACTOR
from tests.faults.players import Client
from tests.support.tables import gather
from tests.support.throwaway import await_recovery


def the_doctor_and_the_deployment_checks_pass(cluster):
    for arguments in (["doctor"], ["check", "--deploy", "--fail-level", "WARNING"]):
        ended = subprocess.run(
            cluster.command(*arguments), env=cluster.environment("shell"), capture_output=True
        )
        assert ended.returncode == 0, (ended.stdout + ended.stderr).decode()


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
    for _ in range(600):
        if (view := group.view())["phase"] != "seating":
            break
        time.sleep(0.1)
    assert (view["phase"], view["version"]) == ("between_sessions", version + 1)


ALL = (
    the_doctor_and_the_deployment_checks_pass,
    a_rate_limit_holds_across_nodes,
    without_the_database_requests_get_503_until_it_is_back,
    without_the_broker_a_session_ends_and_its_seating_waits,
)
