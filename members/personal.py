"""The account itself, and the logs of every kind of game."""

from collections.abc import Iterator
from functools import partial

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts import applications, personal
from accounts.models import User
from members.api.account import account_details
from members.api.applications import authorized, registered
from play.models import Log, Reader
from play.reading import tell, through
from play.writes import readers_changed


@personal.files
def account(user: User) -> Iterator[personal.File]:
    yield "account.json", [account_details(user)]
    yield "devices.json", user.tokens.values("id", "name", "created")
    yield "applications.json", map(registered, applications.registered_by(user))
    yield "authorizations.json", map(authorized, applications.allowed_by(user))


@personal.files
def events(user: User) -> Iterator[personal.File]:
    for log_id, kind, last, seat in user.readings.values_list("log", "log__kind", "log__last_event", "seat"):
        yield f"events/{kind}-{log_id}.json", map(partial(tell, seat=seat), through(log_id, last))


@receiver(personal.leaving)
def _delete_games_played_alone(user: User, **_: object) -> None:
    """A log has no owner to go with. Campaigns have other members, and are seen to by their own app."""
    logs = Log.objects.visible_to(user).exclude(kind="campaign")
    readers_changed(logs)
    logs.filter(~Exists(Reader.objects.filter(log=OuterRef("pk")).exclude(user=user))).delete()
