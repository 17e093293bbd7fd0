from collections.abc import Iterator

from accounts import personal
from accounts.models import User
from webhooks.api import shown


@personal.files
def webhooks(user: User) -> Iterator[personal.File]:
    yield "webhooks.json", map(shown, user.webhooks.all())
