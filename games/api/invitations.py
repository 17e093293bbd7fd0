from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import Field

from accounts.models import User
from doors.operations import operation
from doors.pages import PAGE_SIZE, After, Limit, Page, page
from doors.shapes import Id, Shape
from games.api.campaigns import CampaignSummary, Role, campaign
from games.models import Invitation
from games.rules.offers import SeatNumber
from games.services import campaigns, invitations


class NewInvitation(Shape):
    role: Role = "player"
    uses: Annotated[int, Field(ge=1, le=50)] = 5
    """How many people may accept it."""
    seat: SeatNumber | None = None
    """A seat to hand over, with its character and hand, to the one person who accepts."""


@dataclass(slots=True)
class OpenInvitation:
    id: str
    code: str
    role: str
    seat: int | None
    uses_left: int
    expires: datetime


def _shown(row: Invitation) -> OpenInvitation:
    return OpenInvitation(row.id, row.code, row.role, row.seat, row.uses_left, row.expires)


@operation("POST", "/campaigns/{campaign}/invitations", status=201)
def invite(user: User, campaign: Id, body: NewInvitation) -> OpenInvitation:
    """As the host, make a code that lets others join. It is open for 14 days."""
    return _shown(invitations.invite(user, campaign, body.role, body.uses, body.seat))


@operation("GET", "/campaigns/{campaign}/invitations", scope="manage")
def open_invitations(
    user: User, campaign: Id, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[OpenInvitation]:
    """As the host, list the invitations that can still be accepted."""
    return page(
        Invitation.objects.open().filter(campaign=campaigns.hosted(user, campaign)), _shown, after, limit
    )


@operation("DELETE", "/campaigns/{campaign}/invitations/{invitation}")
def withdraw_invitation(user: User, campaign: Id, invitation: Id) -> None:
    """As the host, withdraw an invitation."""
    invitations.withdraw(user, campaign, invitation)


@operation("POST", "/invitations/{code}/accept")
def accept_invitation(user: User, code: Id) -> CampaignSummary:
    """Join a campaign."""
    return campaign(user, invitations.accept(user, code).pk)
