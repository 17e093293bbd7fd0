"""One message for all the campaigns that have waited too long for a user, and one for each wait."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.utils import timezone

from accounts.models import User
from doors.problems import Malformed
from members import mail
from play.kinds import KINDS
from play.models import Reader
from play.outbox.jobs import MAIL, job

SHORTEST_GAP = timedelta(hours=6)
FORGOTTEN_AFTER = timedelta(days=14)
CAMPAIGNS_LISTED = 20


def _awaited(now: datetime) -> QuerySet[Reader]:
    """Seats that hold up another person. A journal or a table of stand-ins can wait."""
    others = Reader.objects.filter(log=OuterRef("log"), user__is_stand_in=False).exclude(pk=OuterRef("pk"))
    my_bit = F("log__waiting").bitand(Value(1).bitleftshift(F("seat")))  # type: ignore[arg-type]
    return Reader.objects.alias(my_bit=my_bit).filter(
        Exists(others),
        ~Q(user__email=""),
        log__kind="campaign",
        log__updated__gt=now - FORGOTTEN_AFTER,
        my_bit__gt=0,
        user__is_active=True,
        user__remind_after_hours__isnull=False,
    )


@job(MAIL, every=timedelta(minutes=5), lease=timedelta(minutes=2))
def find_players_to_remind() -> None:
    if not settings.SENDS_MAIL:
        return
    now = timezone.now()
    rested = _awaited(now).exclude(user__reminded__gt=now - SHORTEST_GAP)
    waits = rested.values_list("user", "user__reminded", "user__remind_after_hours", "log__updated")
    due = {
        user_id: reminded
        for user_id, reminded, hours, since in waits.iterator()
        if (reminded or since) < since + timedelta(hours=hours or 0) <= now
    }
    for user_id, reminded in due.items():
        with transaction.atomic():
            if User.objects.filter(pk=user_id, reminded=reminded).update(reminded=now):
                send_reminder.enqueue(user_id=user_id)


@mail.mail_job
def send_reminder(user_id: str) -> None:
    """A prompt is public, so the message holds no card."""
    seats = _awaited(timezone.now()).filter(user=user_id).order_by("-log__updated")
    if not (prompts := dict(seats.values_list("log", "log__prompt")[:CAMPAIGNS_LISTED])):
        return
    titles = KINDS["campaign"].titles(list(prompts))
    campaigns = [
        (titles[log_id], prompt, mail.link(f"/console/campaigns/{log_id}/table/"))
        for log_id, prompt in prompts.items()
    ]
    user = User.objects.get(pk=user_id)
    stop = mail.link("/console/stop-reminders/", code=_signer().sign(user_id))
    headers = {"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    mail.send(user, user.email, "reminder", headers, campaigns=campaigns, stop=stop)


def _signer() -> signing.Signer:
    return signing.Signer(salt=__name__)


def stop(code: str) -> None:
    try:
        User.objects.filter(pk=_signer().unsign(code)).update(remind_after_hours=None)
    except signing.BadSignature:
        raise Malformed("This link is not whole. Turn reminders off on your account's page.") from None
