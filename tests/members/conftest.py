import re

import pytest

from tests.support.clients import PASSWORD, Caller
from tests.support.jobs import run_jobs


class Post:
    """What the server has mailed."""

    def __init__(self, sent):
        self.sent = sent

    def take(self):
        run_jobs()
        taken, self.sent[:] = list(self.sent), []
        return taken

    def code(self):
        (message,) = self.take()
        return re.search(r"code, it is:\s+(\S+)", message.body)[1]

    def confirm(self, caller, address):
        caller.ok("PUT", "/me/email", {"email": address, "password": PASSWORD})
        Caller().ok("POST", "/email-confirmations", {"code": self.code()})
        return caller


@pytest.fixture
def post(db, settings, mailoutbox):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://play.example.org"
    return Post(mailoutbox)
