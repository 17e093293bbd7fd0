import os
import sys
import threading

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# Celery looks in the working directory first, where any play.py or an older clone would replace our code. It
# does so for whatever it is given by name, and its Django support leaves that directory on the path.
_path = sys.path.copy()
app = Celery("trionfi")
sys.path[:] = _path
app.config_from_object(settings, namespace="CELERY")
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
