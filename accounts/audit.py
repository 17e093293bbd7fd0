"""What the operator's pages share: a trail of what was done there, and pages that only show."""

from typing import Any, cast

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.dispatch import receiver
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from accounts import personal, services
from accounts.models import User

GONE = "A deleted account"


class ReadOnlyAdmin(ModelAdmin):
    """It shows the fields that it lists, and no filter in an address can probe the others."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in self.list_filter


class AuditTrail(ReadOnlyAdmin):
    list_display = fields = ("action_time", "operator", "action_flag", "kind", "subject", "what")
    list_filter = ("action_flag",)
    list_select_related = ("user", "content_type")
    search_fields = ("object_repr", "object_id", "user__username")

    def operator(self, entry: LogEntry) -> str:
        user = cast(User, entry.user)
        return GONE if user.is_stand_in else user.username

    def kind(self, entry: LogEntry) -> str:
        return cast(ContentType, entry.content_type).name if entry.content_type else ""

    def subject(self, entry: LogEntry) -> str:
        return str(entry.object_repr)

    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()


@receiver(personal.leaving)
def _keep_the_trail_without_the_name(user: User, **_: object) -> None:
    """Otherwise an operator could wipe their own trail by deleting their account."""
    about = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=user.pk)
    about.update(object_repr=GONE)
    if (done := LogEntry.objects.filter(user=user)).exists():
        done.update(user=services.make_stand_in())
