from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from django.db.models import F, QuerySet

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


def _visible(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.visible_to(user).annotate(last_move=F("log__updated"), prompt=F("log__prompt"))


def _summaries(rows: Sequence[Any]) -> list[CampaignSummary]:
    """The rows are from `_visible`."""
    shown = {
        row.pk: CampaignSummary(row.pk, row.name, row.ruleset, row.created, row.last_move, row.prompt, [])
        for row in rows
    }
    hosts = {row.pk: row.host_id for row in rows}
    readers = Reader.objects.filter(log__in=shown).order_by("pk")
    for log, user, username, seat, is_stand_in in readers.values_list(
        "log", "user", "user__username", "seat", "user__is_stand_in"
    ):
        role: Role = "spectator" if seat is None else "player"
        shown[log].members.append(Member(user, username, role, seat, user == hosts[log], is_stand_in))
    return list(shown.values())


@operation("POST", "/campaigns", status=201)
def create_campaign(user: User, body: NewCampaign) -> CampaignSummary:
    """Start a campaign. The caller is its host, and has the first seat."""
    return campaign(user, services.create(user, body.name, body.ruleset, body.house_rules).pk)


@operation("GET", "/campaigns")
def campaigns(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[CampaignSummary]:
    """The campaigns that the caller plays in or watches, newest first."""
    found = page(_visible(user), lambda row: row, after, limit)
    return Page(_summaries(found.results), found.cursor)


@operation("GET", "/campaigns/{campaign}")
def campaign(user: User, campaign: Id) -> CampaignSummary:
    """A campaign and its members."""
    found = _visible(user).filter(pk=campaign).first()
    if found is None:
        raise Missing("campaign")
    return _summaries([found])[0]


@operation("POST", "/campaigns/{campaign}/stand-ins", status=201)
def add_stand_in(user: User, campaign: Id) -> TableView:
    """As the host, seat a player that the server plays, with a ready-made character."""
    return services.add_stand_in(user, campaign)
