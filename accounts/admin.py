from importlib import import_module
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from oauth2_provider import models as oauth
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.widgets import UnfoldAdminSelectWidget

from accounts import services
from accounts.audit import AuditTrail
from accounts.models import QuotaSetting, User
from accounts.quotas import QUOTAS


class NewPasswordForm(AdminPasswordChangeForm):
    def save(self, commit: bool = True) -> Any:
        user = super().save(commit)
        services.sign_out_everywhere(self.user)
        return user


@admin.register(User)
class AccountAdmin(UserAdmin[User], ModelAdmin):  # type: ignore[misc]
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = NewPasswordForm
    list_display = ("username", "email", "is_active", "is_staff", "date_joined")
    list_filter = ("is_active", "is_staff", "is_stand_in")
    actions = ("delete_accounts",)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """With a password, a stand-in would be a way to sit at somebody's table."""
        return not (obj and obj.is_stand_in) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Django's own deletion would leave their seats taken, and its preview would list what they own."""
        return False

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.delete_user")

    @admin.action(description="Delete for good those that are not active", permissions=["erase"])
    def delete_accounts(self, request: HttpRequest, chosen: Any) -> None:
        """Two steps, so that one slip of the hand deletes nobody."""
        leaving = list(chosen.filter(is_active=False, is_stand_in=False))
        self.log_deletions(request, chosen.filter(pk__in=[user.pk for user in leaving]))
        for user in leaving:
            services.delete_account(user)
        self.message_user(request, f"Accounts deleted: {len(leaving)}. An active account is never deleted.")


admin.site.register(LogEntry, AuditTrail)
admin.site.unregister(Group)


@admin.register(Group)
class RoleAdmin(GroupAdmin, ModelAdmin):  # type: ignore[misc]
    """Django's page for groups, in this admin's style."""


def _quota_choices() -> list[tuple[str, str]]:
    return [(name, f"{name} (by default {quota.default:,})") for name, quota in sorted(QUOTAS.items())]


class QuotaForm(forms.ModelForm[QuotaSetting]):
    name = forms.ChoiceField(label="Quota", choices=_quota_choices, widget=UnfoldAdminSelectWidget)


@admin.register(QuotaSetting)
class QuotaAdmin(ModelAdmin):
    form = QuotaForm
    list_display = fields = ("name", "user", "most")
    autocomplete_fields = ("user",)
    list_select_related = ("user",)

    def get_empty_value_display(self) -> Any:
        return "everyone"


# The toolkit's own pages would let an operator make a token for any user, and so read their hand.
import_module("oauth2_provider.admin")
admin.site.unregister([oauth.Application, oauth.AccessToken, oauth.RefreshToken, oauth.Grant, oauth.IDToken])


@admin.register(oauth.Application)
class ApplicationAdmin(ModelAdmin):
    list_display = fields = ("name", "user", "client_id", "redirect_uris", "created")
    list_select_related = ("user",)
    search_fields = ("name", "client_id", "user__username")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its tokens and webhooks go with it, though they have no pages here."""
        return [str(application) for application in objs], {}, set(), []
