"""Starting a campaign, and who sits at it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from accounts.quotas import Quota
from accounts.services import make_stand_in
from characters.services import own_character
from doors.problems import Forbidden, Missing
from games.models import Campaign
from games.rules import engine
from games.rules.house_rules import HouseRules
from games.rules.state import Table
from games.rules.table import company
from games.rules.views import TableView
from games.services.table import RNG, TABLE, look, own_seat, step, view_at
from play import storage
from play.models import Reader
from play.storage import Position
from play.writes import Step, advance, open_log

CAMPAIGNS = Quota("campaigns", 1000, lambda user: user.hosted_campaigns.count())


def visible(user: User, campaign_id: str) -> Campaign:
    campaign = Campaign.objects.visible_to(user).filter(pk=campaign_id).first()
    if campaign is None:
        raise Missing("campaign")
    return campaign


def names_and_hosts(user: User, campaign_id: str | None) -> Iterable[tuple[str, str, str]]:
    """For Patterns, which lie below campaigns: the one with this id, or else all, newest first."""
    rows = Campaign.objects.visible_to(user).order_by("-pk").values_list("pk", "name", "host")
    return rows if campaign_id is None else rows.filter(pk=campaign_id)


def hosted(user: User, campaign_id: str) -> Campaign:
    campaign = visible(user, campaign_id)
    if campaign.host_id != user.pk:
        raise Forbidden("Only the campaign's host can do that. Ask them.", code="host_only")
    return campaign


@contextmanager
def as_host(user: User, campaign_id: str) -> Iterator[Campaign]:
    """A transaction in which the table does not move, and the user stays its host."""
    hosted(user, campaign_id)
    with transaction.atomic():
        storage.lock(campaign_id)
        yield hosted(user, campaign_id)


def state(user: User | None, campaign_id: str) -> Table:
    """It holds every secret, so it is never shown."""
    return storage.load(TABLE, campaign_id, user.pk if user else None).state


@transaction.atomic
def create(host: User, name: str, ruleset: str, house_rules: HouseRules) -> Campaign:
    CAMPAIGNS.claim(host)
    log = open_log(TABLE, engine.new_table(ruleset, house_rules))
    campaign = Campaign.objects.create(log=log, name=name, ruleset=ruleset, host=host)
    add_player(campaign.pk, host, host.username)
    return campaign


def add_player(campaign_id: str, player: User, name: str) -> None:
    """A spectator who is added keeps their place among the members, and gains a seat."""

    def decide(before: Position[Table]) -> Step[Table]:
        def read() -> None:
            if not Reader.objects.filter(log=campaign_id, user=player).update(seat=seat):
                Reader.objects.create(log_id=campaign_id, user=player, seat=seat)

        seat = company.free_seat(before.state)
        return step(before, engine.add_seat(before.state, name, RNG, stand_in=player.is_stand_in), read)

    advance(TABLE, campaign_id, None, decide)


@transaction.atomic
def add_stand_in(host: User, campaign_id: str) -> TableView:
    number = hosted(host, campaign_id).log.readers.filter(user__is_stand_in=True).count() + 1
    add_player(campaign_id, make_stand_in(), f"Stand-in {number}")
    return look(host, campaign_id)


def seat_character(user: User, campaign_id: str, character_id: str) -> TableView:
    def decide(before: Position[Table]) -> Step[Table] | None:
        seat, character = own_seat(before), own_character(user, character_id)
        if before.state.seats[seat].character_id == character.pk:
            return None
        return step(before, engine.seat_character(before.state, seat, character.pk, character.parsed, RNG))

    return view_at(advance(TABLE, campaign_id, user, decide))
