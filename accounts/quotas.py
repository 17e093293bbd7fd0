"""How much each user may keep. An app declares its quotas, and the operator changes them in the admin."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import connection
from django.db.models import F, Q

from accounts.models import QuotaSetting, User
from doors.problems import Conflict

QUOTAS: dict[str, "Quota"] = {}


@dataclass(frozen=True)
class Quota:
    name: str
    """A plural noun. Past the quota, the code is `too_many_<name>`."""
    default: int
    used_by: Callable[[User], int]

    def __post_init__(self) -> None:
        QUOTAS[self.name] = self

    def claim(self, user: User, more: int = 1) -> None:
        """Call it before adding any. In a transaction, two claims cannot both take the last place."""
        if connection.in_atomic_block:
            User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk").first()
        most = limits(user)[self.name]
        if (used := self.used_by(user)) + more > most:
            raise Conflict(
                f"That would make {used + more:,} {self.name}, and your limit is {most:,}. "
                "Remove some, or ask the server's operator for more.",
                code=f"too_many_{self.name}",
            )


def limits(user: User) -> dict[str, int]:
    """A user's own setting beats everyone's, which beats the default."""
    chosen = QuotaSetting.objects.filter(Q(user=None) | Q(user=user), name__in=QUOTAS)
    rows = chosen.order_by(F("user").asc(nulls_first=True)).values_list("name", "most")
    return {name: quota.default for name, quota in sorted(QUOTAS.items())} | dict(rows)
