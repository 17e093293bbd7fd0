"""Leaving, removing, and handing a seat or the host's role to another.

A vacant seat has no reader. Its characters stay with the story, in the keeping of an account that cannot
log in, until the seat is taken again.
"""

from functools import partial

from django.db import transaction
from django.dispatch import receiver

from accounts import personal
from accounts.models import User
from accounts.services import make_stand_in
from characters.models import Character
from doors.problems import FieldError, Missing, Refusal
from games.models import Campaign, Invitation
from games.rules import engine
from games.rules.play import SERVER
from games.rules.state import Table
from games.rules.table import company
from games.services import campaigns, hosting
from games.services.table import change
from play import storage
from play.models import Log, Reader
from play.writes import readers_changed

RULE = "star-moon-cross/table"


def _member(campaign_id: str, user_id: str) -> Reader:
    found = Reader.objects.filter(log=campaign_id, user=user_id).select_related("user").first()
    if found is None:
        raise Missing("member")
    return found


@transaction.atomic
def remove(user: User, campaign_id: str, member_id: str) -> None:
    """Anyone may remove themselves. Removing a person withdraws every invitation, since they may hold one."""
    campaigns.visible(user, campaign_id)
    storage.lock(campaign_id)
    if member_id == user.pk:
        if campaigns.visible(user, campaign_id).host_id == user.pk:
            detail = "You are the host. Pass that role on before you leave, or delete the campaign."
            raise Refusal("host_cannot_leave", detail, rule=RULE)
        _unseat(user, _member(campaign_id, member_id))
        return
    campaign = campaigns.hosted(user, campaign_id)
    member = _member(campaign_id, member_id)
    if not member.user.is_stand_in:
        campaign.invitations.all().delete()
    _unseat(user, member)


def _unseat(by: User, member: Reader) -> None:
    campaign_id, seat, holder = member.log_id, member.seat, member.user
    drop = partial(_drop, member)
    if seat is None:
        text = "A spectator leaves." if by == holder else "The host removes a spectator."
        change(campaign_id, by, lambda play: play.announce("spectator_left", text), drop)
        return
    table = change(campaign_id, by, lambda play: company.vacate(play, seat), drop)
    if table.seats[seat].character_id:
        _give_characters(campaign_id, holder, make_stand_in())
    elif holder.is_stand_in:
        holder.delete()


def _drop(member: Reader) -> None:
    Reader.objects.filter(pk=member.pk).delete()
    readers_changed(Log.objects.filter(pk=member.log_id))


def _give_characters(campaign_id: str, old: User, new: User) -> None:
    """A person who gives them up keeps a copy of each."""
    if old == new:
        return
    theirs = Character.objects.filter(log=campaign_id, owner=old)
    copies = [Character(owner=old, name=one.name, ruleset=one.ruleset, sheet=one.sheet) for one in theirs]
    theirs.update(owner=new)
    if old.is_stand_in:
        old.delete()
    else:
        Character.objects.bulk_create(copies)


def check_seat(table: Table, seat: int) -> None:
    if seat >= len(table.seats):
        raise Missing("seat")
    if seat == table.host:
        detail = "The host keeps their own seat. Pass the host's role on first."
        raise Refusal("hosts_seat", detail, rule=RULE)


def hand_over(host: User, campaign_id: str, seat: int, member_id: str | None) -> None:
    """With no member, it goes to a stand-in."""
    with campaigns.as_host(host, campaign_id):
        check_seat(campaigns.state(host, campaign_id), seat)
        give_seat(campaign_id, seat, _member(campaign_id, member_id).user if member_id else make_stand_in())


def give_seat(campaign_id: str, seat: int, taker: User) -> None:
    """Under the log's lock. A person who held the seat stays, as a spectator."""
    readers = Reader.objects.filter(log=campaign_id)
    if readers.filter(user=taker, seat__isnull=False).exists():
        detail = "Nobody may see two hands, so a seat goes only to someone who has none."
        raise Refusal("already_seated", detail, rule=RULE, errors=[FieldError("user", detail)])
    character_id = campaigns.state(None, campaign_id).seats[seat].character_id
    holder = (
        User.objects.filter(readings__log=campaign_id, readings__seat=seat).first()
        or User.objects.filter(characters=character_id).first()
    )

    def reseat() -> None:
        readers.filter(seat=seat).update(seat=None)
        Reader.objects.update_or_create({"seat": seat}, log_id=campaign_id, user=taker)
        if holder:
            _give_characters(campaign_id, holder, taker)
        Invitation.objects.filter(campaign=campaign_id, seat=seat).update(uses_left=0)
        readers_changed(Log.objects.filter(pk=campaign_id))

    name = "Stand-in" if taker.is_stand_in else taker.username
    change(campaign_id, None, lambda play: engine.hand_over(play, seat, name, taker.is_stand_in), reseat)


def pass_hosting(host: User, campaign_id: str, member_id: str) -> None:
    """Invitations to a seat are withdrawn, or a host could leave and come back to another's hand."""
    with campaigns.as_host(host, campaign_id) as campaign:
        seat = _member(campaign_id, member_id).seat
        change(campaign_id, host, lambda play: company.pass_hosting(play, SERVER if seat is None else seat))
        Campaign.objects.filter(pk=campaign_id).update(host=member_id)
        campaign.invitations.filter(seat__isnull=False).delete()


@receiver(personal.leaving)
@transaction.atomic
def leave_every_campaign(user: User, **_: object) -> None:
    """What they host passes to the next person with a seat. With nobody to take it, it is deleted."""
    for campaign_id in Campaign.objects.visible_to(user).order_by("pk").values_list("pk", flat=True):
        storage.lock(campaign_id)
        if campaigns.visible(user, campaign_id).host_id == user.pk:
            heirs = company.heirs(campaigns.state(user, campaign_id))
            if not heirs:
                hosting.delete(user, campaign_id)
                continue
            pass_hosting(user, campaign_id, Reader.objects.get(log=campaign_id, seat=heirs[0]).user_id)
        _unseat(user, _member(campaign_id, user.pk))
    # Characters who died at a seat stay with the story even if that seat had no character when they left it.
    for campaign_id in set(user.characters.filter(log__kind="campaign").values_list("log", flat=True)):
        _give_characters(campaign_id, user, make_stand_in())
