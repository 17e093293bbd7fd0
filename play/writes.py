"""The one write path: load, run the rules, store on condition that nothing moved, wake the readers."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import Generic

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from accounts.credentials import access_changed
from accounts.models import User
from doors.connections import after_commit
from doors.problems import Problem, Stale
from doors.writing import writing
from play import recent, storage
from play.kinds import Kind, State
from play.models import Log, Logs
from play.reading import Recorded
from play.rules.events import Event
from play.storage import Position
from play.streams.hub import Update, hub

Effect = Callable[[], object]


@dataclass(slots=True)
class Step(Generic[State]):
    state: State
    events: Sequence[Event]
    effects: Sequence[Effect] = ()
    """Other writes, such as a sheet or an outbox row. They commit with the move, or not at all."""
    keeps_readers: bool = False
    """None of its effects changes who may read the log, or at which seat."""


def open_log(kind: Kind[State], state: State) -> Log:
    return Log.objects.create(
        kind=kind.name,
        format=kind.format,
        snapshot=kind.pack(state),
        waiting=storage.waiting_bits(kind, state),
        prompt=kind.prompt(state),
    )


def advance(
    kind: Kind[State],
    log_id: str,
    user: User | None,
    decide: Callable[[Position[State]], Step[State] | None],
    expected_version: int | None = None,
) -> Position[State]:
    """Raises the version by one, unless `decide` returns None or raises.

    A move that loses a race is decided again, under a lock, so `decide` must not write: its effects do.
    """
    user_id, earlier = user.pk if user else None, recent.take(kind.name, log_id)
    attempt = partial(_attempt, kind, user_id, decide, expected_version, earlier)
    after = None
    if user_id and earlier and (guess := earlier.for_user(user_id)):
        after = attempt(guess)
    after = after or attempt(storage.load(kind, log_id, user_id))
    while after is None:
        with writing():
            storage.lock(log_id)
            after = attempt(storage.load(kind, log_id, user_id))
    return after


def _decided(
    kind: Kind[State],
    decide: Callable[[Position[State]], Step[State] | None],
    expected_version: int | None,
    before: Position[State],
) -> Step[State] | None:
    if expected_version is not None and expected_version != before.version:
        raise Stale(
            f"You saw version {expected_version}, and the {kind.name} is at {before.version}. "
            "Fetch it again, then choose your move."
        )
    return decide(before)


def _attempt(
    kind: Kind[State],
    user_id: str | None,
    decide: Callable[[Position[State]], Step[State] | None],
    expected_version: int | None,
    earlier: recent.Recent | None,
    before: Position[State],
) -> Position[State] | None:
    """Only a write proves a position from memory right. Any other answer must come from a real load."""
    step = None
    with suppress(Problem) if before.is_from_memory else nullcontext():
        step = _decided(kind, decide, expected_version, before)
    if step is None:
        return None if before.is_from_memory else before
    log_id, version, now = before.log_id, before.version + 1, timezone.now()
    last_event = before.last_event + len(step.events)
    after = Position(
        log_id, version, last_event, before.roster, step.state, before.seat, kind.pack(step.state)
    )
    with writing() if step.effects else nullcontext():
        if not storage.store(kind, before, after, step.events, now):
            return None
        for effect in step.effects:
            effect()
        recorded = [
            Recorded(n, version, now, event) for n, event in enumerate(step.events, before.last_event + 1)
        ]
        # An effect may have changed who reads this log, so then the streams look for themselves.
        if step.effects and not step.keeps_readers:
            after_commit(partial(hub.hint, [log_id]))
        else:
            if user_id and kind.never_changes_a_state:
                after_commit(partial(recent.keep, kind.name, after, user_id, earlier))
            after_commit(partial(hub.publish, Update(after, recorded)))
    return after


def readers_changed(logs: Logs) -> None:
    """Call it in the transaction that changes who may read. Open streams check before they send more."""
    with transaction.atomic():
        ids = list(
            Log.objects.filter(pk__in=logs.values("pk"))
            .order_by("pk")
            .select_for_update()
            .values_list("pk", flat=True)
        )
        Log.objects.filter(pk__in=ids).update(roster=F("roster") + 1)
        after_commit(partial(hub.hint, ids))


@receiver(access_changed)
def _access_changed(user_id: str, **_: object) -> None:
    readers_changed(Log.objects.filter(readers__user=user_id))
