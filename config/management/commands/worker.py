from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config import celery
from doors.postgres import lifeline
from play.outbox import sweeper


class Command(BaseCommand):
    help = "Runs a Celery worker, for servers started with --no-worker."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        if not settings.BROKER:
            raise CommandError("A separate worker needs a broker. Set CELERY_BROKER_URL.")
        lifeline.start()
        sweeper.start()
        self.stdout.write(f"Trionfi's worker takes jobs from the queue {settings.CELERY_TASK_DEFAULT_QUEUE}.")
        self.stdout.flush()
        celery.work()
