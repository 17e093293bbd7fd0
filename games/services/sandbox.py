from django.db import transaction

from accounts.models import User
from characters.rules.ready_made import READY_MADE
from characters.services import create_character
from games.rules.house_rules import HouseRules
from games.services import campaigns


@transaction.atomic
def make(user: User, ruleset: str, stand_ins: int) -> str:
    """A campaign like any other, with everyone seated. Gives its id."""
    campaign = campaigns.create(user, "Practice table", ruleset, HouseRules())
    campaigns.seat_character(user, campaign.pk, create_character(user, READY_MADE[ruleset][0]).pk)
    for _ in range(stand_ins):
        campaigns.add_stand_in(user, campaign.pk)
    return str(campaign.pk)
