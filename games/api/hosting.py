"""The host's powers that are not moves, and leaving."""

from typing import Annotated

from pydantic import Field

from accounts.models import User
from characters.reviews import CharacterView, view_of
from characters.rules.sheet import Sheet
from doors.operations import Call, operation
from doors.shapes import Id, Line, OptionalLine, Shape
from games.api import campaigns as api
from games.api.campaigns import CampaignSummary
from games.rules.house_rules import HouseRules
from games.rules.offers import SeatNumber
from games.rules.state import LONGEST_DEADLINE, Lapse, Pace
from games.rules.views import TableView
from games.services import campaigns, hosting, members
from games.services.table import look


class CampaignName(Shape):
    name: Line


class NewHost(Shape):
    user: Id
    """The id of a member who has a seat."""


class NewHolder(Shape):
    user: Id | None
    """The id of a spectator, or null for a stand-in. For anyone else, make an invitation to the seat."""


class SheetCorrection(Shape):
    sheet: Sheet
    """The whole sheet. It is not held to the rules of creation."""
    reason: OptionalLine = ""
    """Everyone reads it in the log."""


class NewDeadline(Shape):
    minutes: Annotated[int, Field(ge=1, le=LONGEST_DEADLINE)]
    """How long the table waits for each move of a session."""
    then: Lapse = "skip"
    """What happens after that."""


@operation("PATCH", "/campaigns/{campaign}")
def rename_campaign(user: User, campaign: Id, body: CampaignName) -> CampaignSummary:
    """As the host, rename a campaign."""
    hosting.rename(user, campaign, body.name)
    return api.campaign(user, campaign)


@operation("DELETE", "/campaigns/{campaign}")
def delete_campaign(user: User, campaign: Id) -> None:
    """As the host, delete a campaign and its story for everyone. The players keep their characters."""
    hosting.delete(user, campaign)


@operation("PUT", "/campaigns/{campaign}/host")
def pass_hosting(user: User, campaign: Id, body: NewHost) -> CampaignSummary:
    """As the host, pass that role to another player."""
    members.pass_hosting(user, campaign, body.user)
    return api.campaign(user, campaign)


@operation("DELETE", "/campaigns/{campaign}/members/{member}")
def remove_member(user: User, campaign: Id, member: Id) -> None:
    """Leave, with your own user id, or as the host remove another. A seat keeps its character and hand."""
    members.remove(user, campaign, member)


@operation("PUT", "/campaigns/{campaign}/seats/{seat}/holder")
def hand_over_seat(user: User, campaign: Id, seat: SeatNumber, body: NewHolder) -> TableView:
    """As the host, hand another's seat over, with its character and hand. Its player becomes a spectator."""
    members.hand_over(user, campaign, seat, body.user)
    return look(user, campaign)


@operation("PUT", "/campaigns/{campaign}/seats/{seat}/sheet", versioned=True)
def correct_sheet(
    user: User, call: Call, campaign: Id, seat: SeatNumber, body: SheetCorrection
) -> CharacterView:
    """As the host, correct a seated character's sheet. The version to expect is the character's."""
    return view_of(
        hosting.correct_sheet(user, campaign, seat, body.sheet, body.reason, call.expected_version)
    )


@operation("GET", "/campaigns/{campaign}/house-rules")
def house_rules(user: User, campaign: Id) -> HouseRules:
    """What the group has decided for itself."""
    return campaigns.state(user, campaign).house_rules


@operation("PUT", "/campaigns/{campaign}/house-rules")
def set_house_rules(user: User, campaign: Id, body: HouseRules) -> HouseRules:
    """As the host, replace the house rules."""
    hosting.set_house_rules(user, campaign, body)
    return body


@operation("PUT", "/campaigns/{campaign}/deadline")
def set_deadline(user: User, campaign: Id, body: NewDeadline) -> TableView:
    """As the host, say how long the table waits for a move, and what happens then."""
    hosting.set_deadline(user, campaign, Pace(body.minutes, body.then))
    return look(user, campaign)


@operation("DELETE", "/campaigns/{campaign}/deadline")
def remove_deadline(user: User, campaign: Id) -> None:
    """As the host, let the table wait for as long as it takes."""
    hosting.set_deadline(user, campaign, None)
