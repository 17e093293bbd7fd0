from datetime import timedelta

from oauth2_provider.models import clear_expired

from members import emails, recovery, reminders
from play.outbox.jobs import job

__all__ = ["clear_expired_tokens", "emails", "recovery", "reminders"]


@job(every=timedelta(hours=6), lease=timedelta(minutes=10))
def clear_expired_tokens() -> None:
    clear_expired()
