from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from accounts.services import invited
from doors.problems import Missing
from games.models import Campaign, Invitation
from games.services import campaigns
from play import storage
from play.models import Log, Reader
from play.writes import readers_changed

OPEN_FOR = timedelta(days=14)


def invite(host: User, campaign_id: str, role: str, uses: int) -> Invitation:
    campaign = campaigns.hosted(host, campaign_id)
    return Invitation.objects.create(
        campaign=campaign, role=role, uses_left=uses, expires=timezone.now() + OPEN_FOR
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
    if invitation.role == Invitation.Role.PLAYER:
        campaigns.add_player(campaign.pk, user, user.username)
    else:
        Reader.objects.create(log_id=campaign.pk, user=user)
    readers_changed(Log.objects.filter(pk=campaign.pk))
    return campaign


@receiver(invited)
def _signed_up_by_invitation(user: User, code: str, **_: object) -> None:
    accept(user, code)
