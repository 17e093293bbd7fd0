"""The account itself, and the logs of every kind of game."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts import applications, personal
from accounts.models import User
from members.api.account import account_details
from members.api.applications import authorized, registered
from play.models import Entry, Log, Reader
from play.reading import Recorded, tell
from play.writes import readers_changed


@personal.files
def account(user: User) -> Iterator[personal.File]:
    yield "account.json", [account_details(user)]
    yield "devices.json", user.tokens.values("id", "name", "created")
    yield "applications.json", map(registered, applications.registered_by(user))
    yield "authorizations.json", map(authorized, applications.allowed_by(user))


@personal.files
def events(user: User) -> Iterator[personal.File]:
    for log_id, kind, seat in user.readings.values_list("log", "log__kind", "seat"):
        entries = Entry.objects.filter(log=log_id).order_by("number").iterator()
        yield f"events/{kind}-{log_id}.json", (tell(Recorded.of(entry), seat) for entry in entries)


@receiver(personal.leaving)
def _delete_games_played_alone(user: User, **_: object) -> None:
    others = Reader.objects.filter(log=OuterRef("pk"), user__is_stand_in=False).exclude(user=user)
    readers_changed(Log.objects.visible_to(user))
    alone = list(Log.objects.visible_to(user).filter(~Exists(others)).values_list("pk", flat=True))
    stand_ins = list(
        User.objects.filter(is_stand_in=True, readings__log__in=alone).values_list("pk", flat=True)
    )
    Log.objects.filter(pk__in=alone).delete()
    User.objects.filter(pk__in=stand_ins).delete()
