import os
import threading

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("trionfi", include=["play.outbox.running"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


def work() -> None:
    from play.outbox.jobs import THREADS

    app.WorkController(
        pool_cls="threads",
        concurrency=THREADS,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()


def work_in_a_thread() -> None:
    threading.Thread(target=work, name="worker", daemon=True).start()
