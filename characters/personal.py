from collections.abc import Iterator

from accounts import personal
from accounts.models import User
from doors import bulk


@personal.files
def characters(user: User) -> Iterator[personal.File]:
    yield (
        "characters.json",
        bulk.read(user.characters.values("id", "name", "ruleset", "sheet"), "id", at_once=10),
    )
