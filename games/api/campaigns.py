from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db.models import Prefetch, QuerySet

from accounts.models import User
from doors.operations import operation
from doors.pages import PAGE_SIZE, After, Limit, Page, page
from doors.problems import Missing
from doors.shapes import Id, Line, Shape
from games.models import Campaign
from games.rules.house_rules import HouseRules
from games.rules.views import TableView
from games.services import campaigns as services
from play.models import Reader

Role = Literal["player", "spectator"]


class NewCampaign(Shape):
    name: Line
    ruleset: Id = "star-moon-cross"
    """An id from `/rulesets`."""
    house_rules: HouseRules = HouseRules()


@dataclass(slots=True)
class Member:
    user: str
    username: str
    role: Role
    seat: int | None
    is_host: bool
    is_stand_in: bool


@dataclass(slots=True)
class CampaignSummary:
    id: str
    name: str
    ruleset: str
    created: datetime
    last_move: datetime
    prompt: str
    """What the table is waiting for."""
    members: list[Member]


def _with_members(user: User) -> QuerySet[Campaign]:
    members = Prefetch("log__readers", Reader.objects.select_related("user").order_by("pk"))
    return (
        Campaign.objects.visible_to(user)
        .select_related("log")
        .defer("log__snapshot")
        .prefetch_related(members)
    )


def _shown(row: Campaign) -> CampaignSummary:
    members = [
        Member(
            user=reader.user_id,
            username=reader.user.username,
            role="spectator" if reader.seat is None else "player",
            seat=reader.seat,
            is_host=reader.user_id == row.host_id,
            is_stand_in=reader.user.is_stand_in,
        )
        for reader in row.log.readers.all()
    ]
    return CampaignSummary(
        row.pk, row.name, row.ruleset, row.created, row.log.updated, row.log.prompt, members
    )


@operation("POST", "/campaigns", status=201)
def create_campaign(user: User, body: NewCampaign) -> CampaignSummary:
    """Start a campaign. The caller is its host, and has the first seat."""
    return campaign(user, services.create(user, body.name, body.ruleset, body.house_rules).pk)


@operation("GET", "/campaigns")
def campaigns(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[CampaignSummary]:
    """The campaigns that the caller plays in or watches, newest first."""
    return page(_with_members(user), _shown, after, limit)


@operation("GET", "/campaigns/{campaign}")
def campaign(user: User, campaign: Id) -> CampaignSummary:
    """A campaign and its members."""
    found = _with_members(user).filter(pk=campaign).first()
    if found is None:
        raise Missing("campaign")
    return _shown(found)


@operation("POST", "/campaigns/{campaign}/stand-ins", status=201)
def add_stand_in(user: User, campaign: Id) -> TableView:
    """As the host, seat a player that the server plays, with a ready-made character."""
    return services.add_stand_in(user, campaign)
