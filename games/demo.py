from collections.abc import Iterator

from accounts.models import User
from characters import services as characters
from characters.rules.ready_made import READY_MADE
from games.models import Campaign
from games.rules.house_rules import HouseRules
from games.services import campaigns

NAME = "The Antioch Circle"
RULESET = "star-moon-cross"
STAND_INS = 3


def furnish(user: User) -> Iterator[tuple[str, str]]:
    """A campaign that is ready for its first session."""
    campaign = Campaign.objects.filter(host=user, name=NAME).first()
    if campaign is None:
        campaign = campaigns.create(user, NAME, RULESET, HouseRules())
        character = characters.create_character(user, READY_MADE[RULESET][0])
        campaigns.seat_character(user, campaign.pk, character.pk)
        for _ in range(STAND_INS):
            campaigns.add_stand_in(user, campaign.pk)
    yield "Your table", f"/console/campaigns/{campaign.pk}/table/"
