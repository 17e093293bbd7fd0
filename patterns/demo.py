from collections.abc import Iterator

from accounts.models import User
from patterns.samples import SAMPLES
from patterns.services import keeping


def furnish(user: User) -> Iterator[tuple[str, str]]:
    if not user.patterns.exists():
        keeping.create(user, SAMPLES)
    yield "T13 Patterns", "/console/patterns/"
