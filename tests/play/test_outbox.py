import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from play.models import Job
from play.outbox import jobs, running, sweeper

pytestmark = pytest.mark.django_db


@pytest.fixture
def chore():
    """A job that does, on each run, the next of its `acts`."""

    def chore(name):
        handler.runs.append(name)
        if handler.acts:
            handler.acts.pop(0)()

    handler = jobs.job(attempts=2)(chore)
    handler.runs, handler.acts = [], []
    yield handler
    del jobs.HANDLERS["chore"]


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setattr(running.run_job, "apply_async", lambda message, retry: messages.append(message[0]))
    return messages


def let_time_pass():
    now = timezone.now()
    Job.objects.filter(send_at__isnull=False).update(run_at=now, send_at=now)


def test_a_job_delivered_twice_runs_once(chore):
    job = chore.enqueue(name="a")
    chore.acts = [lambda: running.run(job.pk)]
    running.run(job.pk)
    running.run(job.pk)
    assert (chore.runs, Job.objects.get().status) == (["a"], "done")


def test_a_job_goes_with_its_transaction(chore):
    with transaction.atomic():
        chore.enqueue(name="a")
        transaction.set_rollback(True)
    assert not Job.objects.exists()


def test_a_job_does_not_start_early(chore, sent):
    job = chore.enqueue_at(timezone.now() + timedelta(hours=1), name="a")
    sweeper.sweep()
    running.run(job.pk)
    assert (sent, chore.runs) == ([], [])


def test_a_job_is_sent_until_it_is_done(chore, sent, monkeypatch):
    def broker_is_down(*_, **__):
        raise OperationalError

    job = chore.enqueue(name="a")
    with monkeypatch.context() as outage:
        outage.setattr(running.run_job, "apply_async", broker_is_down)
        with pytest.raises(OperationalError):
            sweeper.sweep()
    for _ in range(2):
        sweeper.sweep()
        sweeper.sweep()
        let_time_pass()
    running.run(job.pk)
    let_time_pass()
    sweeper.sweep()
    assert (sent, chore.runs) == ([job.pk] * 2, ["a"])


def test_a_failing_job_gives_up_without_quoting_its_error(chore):
    job = chore.enqueue(name="a")
    chore.acts = [lambda: {}["cups-7"]] * 2
    for _ in range(3):
        running.run(job.pk)
        let_time_pass()
    assert (chore.runs, *Job.objects.values_list("status", "error")) == (["a"] * 2, ("failed", "KeyError"))
    assert jobs.retry(job.pk)
    running.run(job.pk)
    assert Job.objects.get().status == "done"


def test_a_job_that_keeps_killing_its_worker_gives_up(chore):
    def die():
        raise SystemExit

    job = chore.enqueue(name="a")
    chore.acts = [die] * 3
    for _ in range(2):
        with pytest.raises(SystemExit):
            running.run(job.pk)
        let_time_pass()
    running.run(job.pk)
    assert (len(chore.runs), Job.objects.get().status) == (2, "failed")


def test_a_long_job_stays_claimed_only_while_its_worker_lives(chore):
    lapses = []

    def work_for_a_while():
        lapses.append(Job.objects.get().send_at - timezone.now())
        let_time_pass()
        running.renew_claims()
        lapses.append(Job.objects.get().send_at - timezone.now())

    chore.lease, chore.acts = timedelta(minutes=5), [work_for_a_while]
    running.run(chore.enqueue(name="a").pk)
    assert [timedelta(0) < lapse <= timedelta(seconds=15) for lapse in lapses] == [True, True]


def test_many_sweepers_schedule_a_chore_once():
    sweeper.schedule_chores({})
    sweeper.schedule_chores({})
    running.run(Job.objects.get(kind="tidy_up").pk)
    assert Job.objects.get(kind="tidy_up").status == "done"


def test_a_full_lane_keeps_a_job_for_later_and_holds_no_thread():
    lane, done = jobs.Lane(1), []
    started, may_finish = threading.Event(), threading.Event()

    def work(job_id):
        started.set()
        may_finish.wait()
        done.append(job_id)

    first = threading.Thread(target=lane.run, args=("slow", work))
    first.start()
    started.wait()
    lane.run("next", work)
    lane.run("next", work)
    assert done == []
    may_finish.set()
    first.join()
    lane.run("last", work)
    assert done == ["slow", "next", "last"]


def test_one_owner_cannot_fill_a_lane():
    lane, done = jobs.Lane(6), []

    def work(job_id):
        """Each job is still running when the next arrives."""
        if arriving:
            following = arriving.pop(0)
            lane.run(following, work, owner=following[:3])
            if job_id == "ada2":
                lane.run("bob1", done.append, owner="bob")
        done.append(job_id)

    arriving = ["ada2", "ada3"]
    lane.run("ada1", work, owner="ada")
    assert done == ["bob1", "ada2", "ada3", "ada1"]
