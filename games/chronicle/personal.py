from collections.abc import Iterator

from django.db.models import F

from accounts import personal
from accounts.models import User
from games.chronicle.models import Known, PageVersion, Preferences


@personal.files
def written_for_campaigns(user: User) -> Iterator[personal.File]:
    yield "checklists.json", Preferences.objects.filter(player=user).values("campaign", "answers").iterator()
    entries = Known.objects.filter(author=user, campaign__log__readers__user=user)
    yield (
        "characters-known.json",
        entries.values("campaign", "kind", "name", "home", "relation", "notes").iterator(),
    )
    versions = PageVersion.objects.filter(author=user)
    yield (
        "setting-pages.json",
        versions.values("title", "text", "version", "at", campaign=F("page__campaign")).iterator(),
    )
