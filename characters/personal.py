from collections.abc import Iterator

from accounts import personal
from accounts.models import User


@personal.files
def characters(user: User) -> Iterator[personal.File]:
    yield (
        "characters.json",
        user.characters.order_by("pk").values("id", "name", "ruleset", "sheet").iterator(),
    )
