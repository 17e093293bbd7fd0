from collections.abc import Iterator

from accounts import personal
from accounts.models import User
from games.models import Campaign
from games.services.table import look


@personal.files
def campaigns(user: User) -> Iterator[personal.File]:
    rows = Campaign.objects.visible_to(user).order_by("pk")
    shown = (
        {
            "id": row.pk,
            "name": row.name,
            "ruleset": row.ruleset,
            "is_host": row.host_id == user.pk,
            "table": look(user, row.pk),
        }
        for row in rows
    )
    yield "campaigns.json", shown
