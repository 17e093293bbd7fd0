from collections.abc import Iterator, Mapping

from django.db.models import F

from accounts import personal
from accounts.models import User
from doors import bulk
from games.chronicle.models import Known, PageVersion, Preferences


@personal.files
def written_for_campaigns(user: User) -> Iterator[personal.File]:
    yield "checklists.json", Preferences.objects.filter(player=user).values("campaign", "answers").iterator()
    entries = Known.objects.filter(author=user, campaign__log__readers__user=user)
    described = entries.values("id", "campaign", "kind", "name", "home", "relation", "notes")
    yield "characters-known.json", _without("id", bulk.read(described, "id"))
    versions = PageVersion.objects.filter(author=user)
    texts = versions.values("page", "title", "text", "version", "at", campaign=F("page__campaign"))
    yield "setting-pages.json", _without("page", bulk.read(texts, "page", "version"))


def _without(key: str, rows: Iterator[Mapping[str, object]]) -> Iterator[object]:
    return ({name: value for name, value in row.items() if name != key} for row in rows)
