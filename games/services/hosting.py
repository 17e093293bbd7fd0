"""The host's powers over the campaign itself. Each use is written to the log."""

from accounts.models import User
from characters.models import Character
from characters.rules.sheet import Sheet
from doors.problems import Missing, Stale
from games.models import Campaign
from games.rules.house_rules import HouseRules
from games.rules.state import Pace
from games.rules.table import corrections, deadlines
from games.services import campaigns
from games.services.table import change
from play.models import Log
from play.writes import readers_changed


def rename(host: User, campaign_id: str, name: str) -> None:
    with campaigns.as_host(host, campaign_id) as campaign:
        if name != campaign.name:
            Campaign.objects.filter(pk=campaign_id).update(name=name)
            text = f"The host renames the campaign from “{campaign.name}” to “{name}”."
            change(campaign_id, host, lambda play: play.announce("campaign_renamed", text))


def set_house_rules(host: User, campaign_id: str, rules: HouseRules) -> None:
    with campaigns.as_host(host, campaign_id):
        if rules != campaigns.state(host, campaign_id).house_rules:
            change(campaign_id, host, lambda play: corrections.set_house_rules(play, rules))


def set_deadline(host: User, campaign_id: str, pace: Pace | None) -> None:
    with campaigns.as_host(host, campaign_id):
        if pace or campaigns.state(host, campaign_id).pace:
            change(campaign_id, host, lambda play: deadlines.set_pace(play, pace))


def seated_character(user: User, campaign_id: str, seat: int) -> Character:
    seats = campaigns.state(user, campaign_id).seats
    if seat >= len(seats) or not seats[seat].character_id:
        raise Missing("seat with a character")
    return Character.objects.get(pk=seats[seat].character_id)


def correct_sheet(
    host: User, campaign_id: str, seat: int, sheet: Sheet, reason: str, expected_version: int | None
) -> Character:
    with campaigns.as_host(host, campaign_id):
        character = seated_character(host, campaign_id, seat)
        if expected_version not in (None, character.version):
            raise Stale(
                f"{character.name}'s sheet has changed since you saw it: it is at version "
                f"{character.version}, not {expected_version}. Look at it again before you correct it."
            )
        if sheet != character.parsed:
            change(campaign_id, host, lambda play: corrections.correct_sheet(play, seat, sheet, reason))
        return Character.objects.get(pk=character.pk)


def delete(host: User, campaign_id: str) -> None:
    """The players keep their characters."""
    with campaigns.as_host(host, campaign_id):
        log = Log.objects.filter(pk=campaign_id)
        stand_ins = User.objects.filter(is_stand_in=True)
        seated = [*stand_ins.filter(readings__log=campaign_id).values_list("pk", flat=True)]
        keepers = [*stand_ins.filter(characters__log=campaign_id).values_list("pk", flat=True)]
        readers_changed(log)
        log.delete()
        stand_ins.filter(pk__in=seated + keepers).delete()
