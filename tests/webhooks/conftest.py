import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Receiver(ThreadingHTTPServer):
    """On loopback. It answers with `replies` in turn, then with 204."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.heard, self.replies = [], []
        self.released = threading.Event()

    @property
    def messages(self):
        return [json.loads(body) for _, body in self.heard]

    @property
    def events(self):
        return [event for message in self.messages for event in message["data"]["events"]]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.heard.append((dict(self.headers), self.rfile.read(int(self.headers["Content-Length"]))))
        status, headers = self.server.replies.pop(0) if self.server.replies else (204, {})
        if status == "hang":
            self.server.released.wait()
        elif status == "drip":
            self.wfile.write(b"HTTP/1.1 2")
            while not self.server.released.is_set():
                self.wfile.write(b"0")
                time.sleep(0.02)
        else:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def new_receiver(settings):
    settings.WEBHOOK_TARGETS = "loopback"
    started = []

    def start():
        started.append(receiver := Receiver())
        threading.Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        return receiver

    yield start
    for receiver in started:
        receiver.released.set()
        receiver.shutdown()
        receiver.server_close()


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()
