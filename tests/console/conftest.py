import pytest
from django.test import Client

from accounts.models import User


@pytest.fixture
def as_member(db):
    """Gives a client that is logged in to the console as one of the API's callers."""

    def log_in(caller):
        client = Client()
        client.force_login(User.objects.get(pk=caller.id))
        return client

    return log_in
