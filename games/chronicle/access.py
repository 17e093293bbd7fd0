"""Every read and write of the chronicle starts from `member`, so what is not yours to see looks missing."""

from dataclasses import dataclass
from functools import cached_property

from accounts.models import User
from doors.problems import Forbidden, Missing
from games.models import Campaign
from games.rules.state import Table
from games.services.table import TABLE
from play import storage
from play.models import Reader


@dataclass
class Member:
    user: User
    campaign: Campaign
    seat: int | None

    @cached_property
    def table(self) -> Table:
        """It holds every hidden card: take only what is public from it."""
        return storage.load(TABLE, self.campaign.pk, None).state

    @property
    def is_host(self) -> bool:
        return self.campaign.host_id == self.user.pk

    def must_play(self) -> int:
        if self.seat is None:
            raise Forbidden(
                "That is for the players. Ask the host for a player's invitation.", code="spectator"
            )
        return self.seat


def member(user: User, campaign_id: str) -> Member:
    readers = Reader.objects.filter(log=campaign_id, log__kind=TABLE.name, user=user)
    reader = readers.select_related("log__campaign__bookmark").defer("log__snapshot").first()
    if reader is None:
        raise Missing("campaign")
    return Member(user, reader.log.campaign, reader.seat)
