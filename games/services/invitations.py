from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from accounts.services import invited
from doors.problems import FieldError, Malformed, Missing
from games.models import Campaign, Invitation
from games.services import campaigns, members
from play import storage
from play.models import Log, Reader
from play.writes import readers_changed

OPEN_FOR = timedelta(days=14)


def invite(host: User, campaign_id: str, role: str, uses: int, seat: int | None = None) -> Invitation:
    """One to a seat hands that seat over, to one person."""
    with campaigns.as_host(host, campaign_id) as campaign:
        if seat is not None:
            members.check_seat(campaigns.state(host, campaign_id), seat)
            if role != Invitation.Role.PLAYER:
                error = FieldError("seat", "A spectator has no seat. Leave it out, or invite a player.")
                raise Malformed(f"seat: {error.message}", errors=[error])
            uses = 1
        return Invitation.objects.create(
            campaign=campaign, role=role, seat=seat, uses_left=uses, expires=timezone.now() + OPEN_FOR
        )


def withdraw(host: User, campaign_id: str, invitation_id: str) -> None:
    deleted, _ = campaigns.hosted(host, campaign_id).invitations.filter(pk=invitation_id).delete()
    if not deleted:
        raise Missing("invitation")


def by_code(code: str) -> Invitation:
    invitation = (
        Invitation.objects.open().filter(code=code.strip().lower()).select_related("campaign").first()
    )
    if invitation is None:
        raise Missing("open invitation")
    return invitation


@transaction.atomic
def accept(user: User, code: str) -> Campaign:
    """Accepting what one already has changes nothing, and uses nothing up."""
    invitation = Invitation.objects.filter(code=code.strip().lower()).select_related("campaign").first()
    if invitation is None:
        raise Missing("open invitation")
    campaign = invitation.campaign
    storage.lock(campaign.pk)
    member = Reader.objects.filter(log=campaign.pk, user=user).first()
    if member and (member.seat is not None or invitation.role == Invitation.Role.SPECTATOR):
        return campaign
    if not Invitation.objects.open().filter(pk=invitation.pk).update(uses_left=F("uses_left") - 1):
        raise Missing("open invitation")
    if invitation.role == Invitation.Role.SPECTATOR:
        Reader.objects.create(log_id=campaign.pk, user=user)
    elif (seat := _seat_for(invitation)) is not None:
        members.give_seat(campaign.pk, seat, user)
    else:
        campaigns.add_player(campaign.pk, user, user.username)
    readers_changed(Log.objects.filter(pk=campaign.pk))
    return campaign


def _seat_for(invitation: Invitation) -> int | None:
    """In an imported campaign, a player who was invited to no seat claims the first that waits."""
    if invitation.seat is not None:
        return invitation.seat
    seats = campaigns.state(None, invitation.campaign_id).seats
    return next((number for number, seat in enumerate(seats) if seat.unclaimed), None)


@receiver(invited)
def _signed_up_by_invitation(user: User, code: str, **_: object) -> None:
    accept(user, code)
