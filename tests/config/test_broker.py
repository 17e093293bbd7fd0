import socket
import threading

import pytest
from kombu import Connection


def test_the_built_in_broker_hands_over_a_message_without_polling(monkeypatch):
    monkeypatch.setattr("kombu.transport.virtual.base.sleep", lambda _: pytest.fail("It polled."))
    with (
        Connection(transport="config.broker:Transport") as worker,
        Connection(transport="config.broker:Transport") as sweeper,
    ):
        waiting, sending = worker.SimpleQueue("test-broker"), sweeper.SimpleQueue("test-broker")
        threading.Timer(0.02, sending.put, ["a job"]).start()
        assert waiting.get(timeout=30).payload == "a job"
        with pytest.raises(socket.timeout):
            worker.drain_events(timeout=0.01)
