from collections.abc import Iterator

from msgspec import Raw

from accounts import personal
from accounts.models import User
from journals.services.archives import archive


@personal.files
def journals(user: User) -> Iterator[personal.File]:
    yield "journals.json", (Raw(archive(user, key)) for key in user.journals.values_list("pk", flat=True))
