import pytest
from django.test import Client

from accounts.models import User
from tests.support.stories import tell


@pytest.fixture
def told(group):
    """Two whole sessions."""
    return tell(group, 2)


@pytest.fixture
def browse():
    def signed_in(caller):
        client = Client()
        client.force_login(User.objects.get(pk=caller.id))
        return client

    return signed_in
