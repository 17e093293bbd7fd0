from datetime import UTC, datetime

import pytest

from games.rules.state import LONGEST_DEADLINE
from games.rules.table.deadlines import LAPSES_BEFORE_A_PAUSE
from games.services import deadlines
from play.models import Job

HOUR = 3600


class Clock:
    def __init__(self):
        self.now = 4_000_000_000

    def wait(self, seconds):
        """Runs each alarm that comes due, twice, as a worker may."""
        self.now += seconds
        due = Job.objects.filter(kind="check_deadline", run_at__lte=datetime.fromtimestamp(self.now, UTC))
        for job in list(due.filter(status="pending")):
            deadlines.check_deadline.run(**job.arguments)
            deadlines.check_deadline.run(**job.arguments)
            due.filter(pk=job.pk).update(status="done")


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(deadlines, "now", lambda: clock.now)
    return clock


def start(group, then="skip"):
    group.host.ok("PUT", f"{group.path}/deadline", {"minutes": 60, "then": then})
    assert group.view()["deadline"]["due"] is None
    return group.play_until("newsreel")


def lapses(group):
    return sum(event["type"] == "deadline_passed" for event in group.events())


@pytest.mark.parametrize("then", ["skip", "stand_in"])
def test_a_deadline_fires_once_with_nobody_looking(group, clock, then):
    late = start(group, then)["waiting_on"]
    clock.wait(HOUR - 1)
    assert lapses(group) == 0
    clock.wait(1)
    assert lapses(group) == 1
    assert group.view()["waiting_on"] != late
    assert group.events()[-1]["words"].startswith("Left untold") == (then == "skip")


def test_those_who_are_asked_to_vote_have_the_whole_time(group, clock):
    start(group)
    group.play_until("turn")
    clock.wait(HOUR - 1)
    group.move(group.view()["turn"]["acting"], "appeal", objection="Surely not.")
    clock.wait(HOUR - 1)
    assert lapses(group) == 0


def test_a_move_restarts_the_clock_with_no_new_job_and_talk_does_not(group, clock):
    start(group)
    clock.wait(HOUR - 1)
    group.step()
    assert Job.objects.filter(kind="check_deadline").count() == 1
    clock.wait(HOUR - 1)
    group.move(0, "table_talk", text="Anyone?")
    assert lapses(group) == 0
    clock.wait(1)
    assert lapses(group) == 1


def test_no_clock_runs_in_a_pause_and_it_starts_anew_after_one(group, clock):
    start(group, "pause")
    clock.wait(HOUR)
    assert (group.view()["safety"]["paused"], group.view()["deadline"]["due"]) == (True, None)
    group.move(1, "resume")
    clock.wait(HOUR - 1)
    assert not group.view()["safety"]["paused"]
    clock.wait(1)
    assert group.view()["safety"]["paused"]


def test_a_table_that_everyone_has_left_pauses(group, clock):
    start(group)
    for _ in range(LAPSES_BEFORE_A_PAUSE + 3):
        clock.wait(HOUR)
    assert (lapses(group), group.view()["safety"]["paused"]) == (LAPSES_BEFORE_A_PAUSE, True)


def test_a_shortened_deadline_fires_sooner_and_a_removed_one_never(group, clock):
    start(group)
    group.host.ok("PUT", f"{group.path}/deadline", {"minutes": 1})
    clock.wait(60)
    group.host.ok("DELETE", f"{group.path}/deadline")
    clock.wait(2 * HOUR)
    assert (lapses(group), group.view()["deadline"]) == (1, None)


def test_the_longest_deadline(group):
    group.host.ok("PUT", f"{group.path}/deadline", {"minutes": LONGEST_DEADLINE})
    assert group.host.refused("PUT", f"{group.path}/deadline", {"minutes": LONGEST_DEADLINE + 1})[0] == 400
