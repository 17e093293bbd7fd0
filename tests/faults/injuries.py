"""The faults. Each takes the cluster and a random generator, and starts again whatever it stopped."""

import signal
import time

import redis

from tests.support.throwaway import await_recovery


def _restart(services, rng, how=signal.SIGKILL):
    for service in services:
        service.stop(how)
    time.sleep(rng.uniform(0.1, 1))
    for service in services:
        service.start()
    for service in services:
        service.wait()


def kill_a_web_node(cluster, rng):
    _restart([rng.choice(cluster.nodes)], rng)
    cluster.await_nodes()


def kill_both_web_nodes(cluster, rng):
    _restart(cluster.nodes, rng)
    cluster.await_nodes()


def restart_a_web_node(cluster, rng):
    _restart([rng.choice(cluster.nodes)], rng, signal.SIGTERM)
    cluster.await_nodes()


def kill_the_workers(cluster, rng):
    _restart(cluster.workers, rng)


def kill_the_broker(cluster, rng):
    """It keeps nothing on disk, so its queue is lost."""
    _restart([cluster.broker], rng)


def crash_postgres(cluster, rng):
    """SIGQUIT ends every Postgres process at once, with no checkpoint. It starts again by crash recovery."""
    _restart([cluster.postgres], rng, signal.SIGQUIT)
    await_recovery(cluster.database_url)


def kill_the_pooler(cluster, rng):
    _restart([cluster.pooler], rng)


def kill_the_proxy(cluster, rng):
    """This cuts every client's connection, among them those that wait for a committed move's reply."""
    _restart([cluster.proxy], rng)


def cut_database_connections(cluster, rng):
    cluster.query(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )


def cut_broker_connections(cluster, rng):
    with redis.Redis("127.0.0.1", cluster.broker.port) as broker:
        broker.client_kill_filter(_type="normal")


def silence_a_web_node(cluster, rng):
    """Its transactions are left open, with their locks, and Postgres is never told that it has gone."""
    with cluster.silent("pooler", "postgres", "broker", process=rng.choice(["web1", "web2"])):
        time.sleep(rng.uniform(2, 8))


def silence_the_workers(cluster, rng):
    everything = ("pooler", "postgres", "broker")
    with cluster.silent(*everything, process="worker1"), cluster.silent(*everything, process="worker2"):
        time.sleep(rng.uniform(2, 3))


ALL = (
    kill_a_web_node,
    kill_both_web_nodes,
    restart_a_web_node,
    kill_the_workers,
    kill_the_broker,
    crash_postgres,
    kill_the_pooler,
    kill_the_proxy,
    cut_database_connections,
    cut_broker_connections,
    silence_a_web_node,
    silence_the_workers,
)
